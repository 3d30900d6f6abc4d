find_package(fmt REQUIRED)

add_library(plywood_games STATIC
  text.cpp
  chess/attacks.cpp
  chess/epd.cpp
  chess/exchange.cpp
  chess/fen.cpp
  chess/movegen.cpp
  chess/notation.cpp
  chess/position.cpp
  chess/evaluation/endings.cpp
  chess/evaluation/strong.cpp
  connect4/grid.cpp
  connect4/notation.cpp
)
target_link_libraries(plywood_games PUBLIC plywood_core fmt::fmt)
