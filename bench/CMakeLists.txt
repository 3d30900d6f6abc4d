add_executable(chess-tuner chess_tuner/fit.cpp chess_tuner/main.cpp chess_tuner/samples.cpp)
target_link_libraries(chess-tuner PRIVATE plywood_games)

add_executable(connect4-tuner connect4_tuner.cpp)
target_link_libraries(connect4-tuner PRIVATE plywood_games)
