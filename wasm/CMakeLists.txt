# The board as a static site, with the engine as WebAssembly. scripts/site builds it.
cmake_minimum_required(VERSION 3.22)
project(plywood_site LANGUAGES CXX)

set(PLYWOOD_HEADERS "" CACHE PATH "A folder with the headers of {fmt}, nlohmann/json and utfcpp")
set(PLYWOOD_SITE ${PROJECT_BINARY_DIR}/site CACHE PATH "Where the site's files go")
option(PLYWOOD_QUICK "Build a slow engine quickly, for tests" OFF)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
file(STRINGS ${root}/CMakeLists.txt version REGEX "^project")
string(REGEX MATCH "[0-9.]+" version "${version}")
include(../cmake/pages.cmake)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 100)
add_compile_options(-msimd128 -fwasm-exceptions -ffp-contract=off -fno-math-errno -fexperimental-library)
add_compile_definitions(FMT_HEADER_ONLY NDEBUG)
include_directories(${root} SYSTEM ${PLYWOOD_HEADERS})
if(PLYWOOD_QUICK)
  set(for_searches -O0)
  set(for_the_rest -O0)
else()
  set(for_searches -O3)
  set(for_the_rest -Os)
endif()

# As in cmake/embed.cmake, whose assembler is not WebAssembly's.
function(plywood_embed target qualified path)
  string(REGEX MATCH "(.*)::(.*)" _ ${qualified})
  string(MAKE_C_IDENTIFIER ${qualified} symbol)
  file(SHA256 ${path} digest)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  configure_file(embedded.cpp.in ${symbol}.cpp @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cpp)
endfunction()

# A large file is not compiled in, but fetched when its function is first called. Its name has its
# digest, so that a browser never pairs an engine with another version's file.
function(plywood_fetch qualified path title)
  string(REGEX MATCH "(.*)::(.*)" _ ${qualified})
  string(MAKE_C_IDENTIFIER ${qualified} symbol)
  file(SHA256 ${path} digest)
  file(SIZE ${path} size)
  string(SUBSTRING ${digest} 0 12 digest)
  cmake_path(GET path FILENAME name)
  set(name data/${digest}-${name})
  configure_file(${path} ${PLYWOOD_SITE}/${name} COPYONLY)
  configure_file(fetched.cpp.in ${symbol}.cpp @ONLY)
  target_sources(data PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cpp)
endfunction()

file(REMOVE_RECURSE ${PLYWOOD_SITE}/data)
add_library(data OBJECT)
plywood_embed_pages(data)
plywood_embed(data plywood::chess::polyglot_keys ${root}/games/chess/polyglot_keys.bin)
plywood_embed(data plywood::connect4::order_of_7x6 ${root}/games/connect4/solver/order_7x6.weights)
plywood_embed(data plywood::connect4::order_of_others ${root}/games/connect4/solver/order_others.weights)
plywood_fetch(plywood::chess::built_in_network ${root}/games/chess/evaluation/network.weights "the chess network")
plywood_fetch(plywood::connect4::built_in_network ${root}/games/connect4/network.weights "the Connect Four network")
plywood_fetch(plywood::connect4::planner_bytes ${root}/games/connect4/planner/planner.weights "the solver's planner")
plywood_fetch(plywood::connect4::built_in_book ${root}/games/connect4/7x6.book "the opening book")

# The sources that these patterns find under the root, less those that absent.cpp stands in for.
function(add_part name optimisation)
  list(TRANSFORM ARGN PREPEND ${root}/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/(checksum|syzygy|unpacking)\\.cpp$")
  add_library(${name} OBJECT ${sources})
  target_compile_options(${name} PRIVATE ${optimisation})
  target_link_libraries(engine PRIVATE ${name})
endfunction()

add_executable(engine)
target_link_libraries(engine PRIVATE data)
file(GLOB games CONFIGURE_DEPENDS RELATIVE ${root}/games ${root}/games/*/definition.hpp)
list(TRANSFORM games REPLACE /definition.hpp "")
foreach(game ${games})
  configure_file(${root}/library/engine/game.cpp.in games/${game}.cpp @ONLY)
  target_sources(engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/games/${game}.cpp)
  string(APPEND game_list "GAME(${game})")
endforeach()
# Without optimisation, most of the time for a game goes to the headers that all of them share.
set_target_properties(engine PROPERTIES UNITY_BUILD ${PLYWOOD_QUICK} SUFFIX .js RUNTIME_OUTPUT_DIRECTORY ${PLYWOOD_SITE})
target_compile_options(engine PRIVATE ${for_searches})

add_part(rules ${for_searches} core/*.cpp games/*.cpp parallel/runtime_threads.cpp)
set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/games/connect4.cpp PROPERTY COMPILE_OPTIONS
             -mllvm -inline-threshold=700)  # the steps of a node serve several searches, and would stay calls
add_part(library ${for_the_rest} library/engine/*.cpp parallel/machine/placement.cpp)
add_part(records ${for_the_rest} library/io/*.cpp library/page/*.cpp library/review/*.cpp
         library/batch/read/*.cpp library/batch/write/fields.cpp library/batch/write/writer.cpp
         library/batch/answerer.cpp library/batch/keywords.cpp library/batch/recorder.cpp)
add_part(board ${for_the_rest} app/board/*.cpp wasm/*.cpp)
target_compile_definitions(library PRIVATE PLYWOOD_GAMES=${game_list} PLYWOOD_VERSION="${version}"
  PLYWOOD_BUILD_NAME="wasm" PLYWOOD_PROCESSOR="wasm32" PLYWOOD_COMPILER="Emscripten")

# Linking above -O1 needs a newer wasm-opt than conda-forge has.
target_link_options(engine PRIVATE $<IF:$<BOOL:${PLYWOOD_QUICK}>,-O0,-O1> -fwasm-exceptions
  --no-entry -Wl,--strip-all -sEXPORT_ES6 -sENVIRONMENT=worker,node -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
  -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString,stringToNewUTF8)

set(engine_client worker_client.js)
plywood_bundle(${PLYWOOD_SITE}/index.html board/index.html)
plywood_bundle(${PLYWOOD_SITE}/worker.js worker/worker.js)
