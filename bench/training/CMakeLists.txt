add_library(plywood_training STATIC
            chess_examples.cpp connect4_examples.cpp labelling.cpp openings.cpp
            searched_endings.cpp self_play.cpp teacher.cpp trainer.cpp)
target_link_libraries(plywood_training PUBLIC plywood_process plywood_tools)

add_executable(trainer main.cpp)
target_link_libraries(trainer PRIVATE plywood_training)
