find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# Where the searches are instantiated.
file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp)
add_library(plywood_engine STATIC ${sources} records/file.cpp)
target_link_libraries(plywood_engine PUBLIC plywood_games plywood_parallel)
set_target_properties(plywood_engine PROPERTIES UNITY_BUILD_BATCH_SIZE 6)
if(PLYWOOD_SANITIZE MATCHES undefined)
  # A third of the time to compile it. ASan sees most such faults, and the unit tests keep these checks.
  target_compile_options(plywood_engine PRIVATE -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
endif()

# Everything around them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp benchmark/*.cpp cluster/*.cpp commands/*.cpp play/*.cpp records/*.cpp uci/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|file).cpp$")
add_library(plywood_app STATIC ${sources})
target_link_libraries(plywood_app
  PUBLIC plywood_engine plywood_machine nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 ZLIB::ZLIB PkgConfig::zstd)
target_compile_options(plywood_app PRIVATE $<IF:$<CONFIG:Debug>,-O0,-O2> ${fuzzable})
set_property(SOURCE version.cpp PROPERTY COMPILE_DEFINITIONS
  PLYWOOD_VERSION="${PROJECT_VERSION}"
  PLYWOOD_BUILD_NAME="${PLYWOOD_BUILD_NAME}"
  PLYWOOD_PROCESSOR="${CMAKE_SYSTEM_PROCESSOR}"
  "PLYWOOD_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

# The benchmark's positions are files, so that scripts can give the same ones to other programs.
plywood_embed(plywood_app plywood::app::chess_positions benchmark/chess_positions.epd)
plywood_embed(plywood_app plywood::app::connect4_positions benchmark/connect4_positions.txt)

add_executable(plywood main.cpp)
target_link_libraries(plywood PRIVATE plywood_app)

# Only if Open MPI is installed; nothing else depends on it.
pkg_check_modules(mpi QUIET IMPORTED_TARGET ompi-c)
if(mpi_FOUND AND NOT PLYWOOD_BUILDS)
  add_executable(plywood-mpi mpi/main.cpp mpi/mpi_cluster.cpp)
  target_compile_definitions(plywood-mpi PRIVATE OMPI_SKIP_MPICXX)
  target_link_libraries(plywood-mpi PRIVATE plywood_app PkgConfig::mpi)
endif()
