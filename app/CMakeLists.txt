find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

add_library(plywood_app STATIC
  command_line.cpp
  progress.cpp
  signals.cpp
  version.cpp
  words.cpp
  benchmark/chart.cpp
  benchmark/plan.cpp
  benchmark/report.cpp
  benchmark/results.cpp
  benchmark/sampler.cpp
  benchmark/summary.cpp
  benchmark/workloads.cpp
  commands/analysts.cpp
  commands/analyze.cpp
  commands/batch.cpp
  commands/bench.cpp
  commands/compare.cpp
  commands/options.cpp
  commands/perft.cpp
  commands/record_writer.cpp
  commands/resources.cpp
  commands/solve.cpp
  commands/summary.cpp
  engine/chess.cpp
  engine/chess_fast.cpp
  engine/chess_strong.cpp
  engine/connect4_board.cpp
  engine/connect4_narrow.cpp
  engine/connect4_standard.cpp
  engine/connect4_wide.cpp
  engine/games.cpp
  records/byte_source.cpp
  records/csv.cpp
  records/decompressor.cpp
  records/detection.cpp
  records/encoding.cpp
  records/file.cpp
  records/inputs.cpp
  records/line_reader.cpp
  records/output.cpp
  records/position_lines.cpp
  records/position_table.cpp
  records/record.cpp
)
target_link_libraries(plywood_app
  PUBLIC plywood_games plywood_parallel nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 ZLIB::ZLIB PkgConfig::zstd)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS
  "PLYWOOD_VERSION=\"${PROJECT_VERSION}\";PLYWOOD_PROCESSOR=\"${CMAKE_SYSTEM_PROCESSOR}\";PLYWOOD_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

# The benchmark's positions are files, so that scripts can give the same ones to other programs.
set(position_files benchmark/chess_positions.epd benchmark/connect4_positions.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${position_files})
file(READ benchmark/chess_positions.epd chess_positions)
file(READ benchmark/connect4_positions.txt connect4_positions)
configure_file(benchmark/positions.cpp.in positions.cpp @ONLY)
target_sources(plywood_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/positions.cpp)

add_executable(plywood main.cpp)
target_link_libraries(plywood PRIVATE plywood_app)
