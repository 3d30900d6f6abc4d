find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)
find_library(FATHOM_LIBRARY fathom REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(plywood_games STATIC ${sources})
target_link_libraries(plywood_games PUBLIC plywood_core fmt::fmt PRIVATE ZLIB::ZLIB ${FATHOM_LIBRARY})
plywood_embed(plywood_games plywood::chess::polyglot_keys chess/polyglot_keys.bin)
plywood_embed(plywood_games plywood::connect4::built_in_book connect4/7x6.book)
