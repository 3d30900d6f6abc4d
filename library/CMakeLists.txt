# A folder under games/ is a built-in game if it has a definition.hpp.
file(GLOB built_in_games CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/games
     ${PROJECT_SOURCE_DIR}/games/*/definition.hpp)
list(TRANSFORM built_in_games REPLACE /definition.hpp "")
list(REMOVE_ITEM built_in_games ${PLYWOOD_LEAVE_OUT})  # for checks that need not compile them all

file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp engine/proof/*.cpp verify/*.cpp)
add_library(plywood_engine STATIC ${sources})
target_link_libraries(plywood_engine PUBLIC plywood_games plywood_machine)
target_include_directories(plywood_engine INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
foreach(game ${built_in_games})
  configure_file(engine/game.cpp.in games/${game}.cpp @ONLY)
  target_sources(plywood_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/games/${game}.cpp)
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/games/${game}.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  string(APPEND game_list "GAME(${game})")
endforeach()
target_compile_definitions(plywood_engine PRIVATE
  PLYWOOD_GAMES=${game_list}
  PLYWOOD_VERSION="${PROJECT_VERSION}"
  PLYWOOD_BUILD_NAME="${PLYWOOD_BUILD_NAME}"
  PLYWOOD_PROCESSOR="${CMAKE_SYSTEM_PROCESSOR}"
  "PLYWOOD_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT PLYWOOD_SANITIZE)
  # A game's searches are one large unit, in which g++ would give up inlining half way.
  target_compile_options(plywood_engine PRIVATE --param=inline-unit-growth=150)
endif()
if(PLYWOOD_SANITIZE MATCHES undefined)
  # A third of the time to compile it. ASan sees most such faults, and the unit tests keep these checks.
  target_compile_options(plywood_engine PRIVATE -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
endif()

find_package(Threads REQUIRED)
add_library(plywood_process STATIC process/child_process.cpp)
target_link_libraries(plywood_process PUBLIC plywood_core Threads::Threads)

# Whole files. The static libarchive is preferred: the shared one also loads XML and Unicode
# libraries, which adds a third to the time that an easy solve takes.
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Iconv REQUIRED)
find_library(LibArchive_LIBRARY NAMES libarchive.a archive)
find_package(LibArchive REQUIRED)
find_path(utfcpp_headers utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS batch/*.cpp books/*.cpp generate/*.cpp io/*.cpp page/*.cpp
     review/*.cpp uci/*.cpp)
add_library(plywood_batch STATIC ${sources})
target_link_libraries(plywood_batch
  PUBLIC plywood_engine plywood_process nlohmann_json::nlohmann_json
  PRIVATE LibArchive::LibArchive ZLIB::ZLIB Iconv::Iconv)
if(LibArchive_LIBRARY MATCHES "\\.a$")
  set(PLYWOOD_NETTLE -l:libnettle.a CACHE STRING "How to link Nettle, which libarchive needs")
  target_link_libraries(plywood_batch PRIVATE zstd bz2 lzma ${PLYWOOD_NETTLE})
endif()
target_include_directories(plywood_batch SYSTEM PRIVATE ${utfcpp_headers})
target_compile_options(plywood_batch PRIVATE ${less_optimised} ${fuzzable})
plywood_embed_pages(plywood_batch)

add_subdirectory(benchmark)

# What is installed. All that is public is in a shared library, so that its users need none of the
# headers and libraries that it was built with. Private headers go beside the public ones.
add_library(plywood_shared SHARED $<TARGET_OBJECTS:plywood_engine> $<TARGET_OBJECTS:plywood_batch>
            $<TARGET_OBJECTS:plywood_benchmark>)
target_link_libraries(plywood_shared PRIVATE plywood_batch)
if(NOT APPLE)
  target_link_options(plywood_shared PRIVATE LINKER:--exclude-libs,libarchive.a
                      LINKER:--exclude-libs,libnettle.a LINKER:--as-needed)
endif()
set_target_properties(plywood_shared PROPERTIES OUTPUT_NAME plywood VERSION ${PROJECT_VERSION})

add_library(plywood_library INTERFACE)
target_link_libraries(plywood_library INTERFACE plywood_parallel plywood_shared)
target_compile_features(plywood_library INTERFACE cxx_std_20)
set_target_properties(plywood_library PROPERTIES EXPORT_NAME plywood)

include(CMakePackageConfigHelpers)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/plywood)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/plywood)
install(TARGETS plywood_library plywood_core plywood_parallel plywood_shared EXPORT plywood
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${headers})
install(DIRECTORY plywood/ ../core ../parallel DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp)
install(FILES ../games/notation.hpp ../games/properties.hpp DESTINATION ${headers}/games)
install(EXPORT plywood NAMESPACE plywood:: FILE plywood-targets.cmake DESTINATION ${package})
write_basic_package_version_file(plywood-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES plywood-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/plywood-config-version.cmake
        DESTINATION ${package})
