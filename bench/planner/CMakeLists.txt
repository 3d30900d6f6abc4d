add_library(plywood_planner STATIC backprop.cpp matrix.cpp model.cpp optimiser.cpp self_play.cpp)
target_link_libraries(plywood_planner PUBLIC plywood_tools)
# Training need not round alike everywhere, and fused products are faster.
target_compile_options(plywood_planner PRIVATE -ffp-contract=fast)

add_executable(planner-trainer main.cpp)
target_link_libraries(planner-trainer PRIVATE plywood_planner)
