# The installed library. Its private headers go beside the public one, under include/plywood.
include(CMakePackageConfigHelpers)

add_library(plywood_library INTERFACE)
target_link_libraries(plywood_library INTERFACE plywood_parallel)
target_include_directories(plywood_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(plywood_library INTERFACE cxx_std_20)
set_target_properties(plywood_library PROPERTIES EXPORT_NAME plywood)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/plywood)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/plywood)
install(TARGETS plywood_library plywood_core plywood_parallel EXPORT plywood
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${headers})
install(FILES plywood/plywood.hpp DESTINATION ${headers})
install(DIRECTORY ../core ../parallel DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp)
install(EXPORT plywood NAMESPACE plywood:: FILE plywood-targets.cmake DESTINATION ${package})
write_basic_package_version_file(plywood-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES plywood-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/plywood-config-version.cmake
        DESTINATION ${package})
