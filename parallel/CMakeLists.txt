find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hwloc REQUIRED IMPORTED_TARGET hwloc)

add_library(plywood_parallel STATIC placement.cpp system_limits.cpp topology.cpp)
target_link_libraries(plywood_parallel PUBLIC plywood_core Threads::Threads PRIVATE PkgConfig::hwloc)

if(PLYWOOD_SANITIZE MATCHES thread)
  target_sources(plywood_parallel PRIVATE runtime_threads.cpp)
else()
  find_package(TBB REQUIRED)
  target_sources(plywood_parallel PRIVATE runtime_tbb.cpp)
  target_link_libraries(plywood_parallel PRIVATE TBB::tbb)
endif()
