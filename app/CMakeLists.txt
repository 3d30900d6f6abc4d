find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|mpi_cluster).cpp$|/app/(board|serve)/[^/]*$")
add_library(plywood_app STATIC ${sources})
target_link_libraries(plywood_app PUBLIC plywood_benchmark PRIVATE CLI11::CLI11 PkgConfig::edit)
target_compile_options(plywood_app PRIVATE ${less_optimised} ${fuzzable})

# The board in the browser. wasm/ builds its calls too.
file(GLOB sources CONFIGURE_DEPENDS board/*.cpp serve/*.cpp)
add_library(plywood_board STATIC ${sources})
target_link_libraries(plywood_board PUBLIC plywood_batch PRIVATE PkgConfig::httplib)
target_compile_options(plywood_board PRIVATE ${less_optimised} ${fuzzable})
target_link_libraries(plywood_app PUBLIC plywood_board)
set(engine_client server_client.js)
plywood_embed_bundle(plywood_board plywood::app::board_page board/index.html)

add_executable(plywood main.cpp)
target_link_libraries(plywood PRIVATE plywood_app)
add_dependencies(plywood plywood_shared)  # so that building it is enough to install everything

# Only if Open MPI is installed; nothing else depends on it.
pkg_check_modules(mpi QUIET IMPORTED_TARGET ompi-c)
if(mpi_FOUND AND NOT PLYWOOD_BUILDS)
  add_executable(plywood-mpi mpi/main.cpp mpi/mpi_cluster.cpp)
  target_compile_definitions(plywood-mpi PRIVATE OMPI_SKIP_MPICXX)
  target_link_libraries(plywood-mpi PRIVATE plywood_app PkgConfig::mpi)
endif()

add_executable(plywood-uci uci/main.cpp)
target_link_libraries(plywood-uci PRIVATE plywood_app)
