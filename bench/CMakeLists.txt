find_package(Threads REQUIRED)
add_library(plywood_tools STATIC support/files.cpp)
target_link_libraries(plywood_tools PUBLIC plywood_games Threads::Threads)

add_library(plywood_tuning STATIC tuning/fit.cpp tuning/samples.cpp tuning/self_play.cpp
                                  tuning/spsa.cpp tuning/wdl_fit.cpp)
target_link_libraries(plywood_tuning PUBLIC plywood_tools)
add_executable(chess-tuner tuning/main.cpp)
target_link_libraries(chess-tuner PRIVATE plywood_tuning)

add_subdirectory(training)

add_subdirectory(ordering)
add_subdirectory(planner)

add_executable(playout-match suites/playout_match.cpp)
target_link_libraries(playout-match PRIVATE plywood_games plywood_parallel)

add_executable(mcts-match suites/mcts_match.cpp)
target_link_libraries(mcts-match PRIVATE plywood_engine)

add_library(plywood_projection STATIC projection/simulation.cpp)
target_link_libraries(plywood_projection PUBLIC plywood_parallel)
add_executable(project-ybw projection/main.cpp)
target_link_libraries(project-ybw PRIVATE plywood_projection plywood_benchmark)
add_executable(census-ybw projection/census_main.cpp)
target_link_libraries(census-ybw PRIVATE plywood_benchmark)

find_package(benchmark REQUIRED)
add_executable(microbench suites/games.cpp suites/searches.cpp suites/tables.cpp)
target_link_libraries(microbench PRIVATE plywood_engine benchmark::benchmark_main)
