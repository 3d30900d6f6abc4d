# What `cmake --install` and CPack install, besides the library.
set(PLYWOOD_BUILDS "" CACHE PATH "A folder of whole builds to install behind a launcher; see scripts/package")

if(PLYWOOD_BUILDS)
  set(builds ${CMAKE_INSTALL_LIBEXECDIR}/plywood)
  add_executable(launcher launcher.cpp)
  target_compile_definitions(launcher PRIVATE PLYWOOD_BUILDS_FROM_BIN="../${builds}")
  target_link_options(launcher PRIVATE -static-libstdc++ -static-libgcc)  # it needs only glibc
  install(PROGRAMS $<TARGET_FILE:launcher> TYPE BIN RENAME plywood)
  install(PROGRAMS $<TARGET_FILE:plywood> DESTINATION ${builds} RENAME baseline)
  install(DIRECTORY ${PLYWOOD_BUILDS}/ DESTINATION ${builds} USE_SOURCE_PERMISSIONS)
else()
  install(TARGETS plywood)
  if(TARGET plywood-mpi)
    install(TARGETS plywood-mpi OPTIONAL)
  endif()
endif()

find_package(Python3 3.9 COMPONENTS Interpreter)
if(Python3_FOUND AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT plywood.1.gz DEPENDS plywood manual.py VERBATIM
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/manual.py $<TARGET_FILE:plywood> plywood.1.gz)
  add_custom_target(manual ALL DEPENDS plywood.1.gz)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/plywood.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)
endif()
install(FILES plywood.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME plywood)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md TYPE DOC)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ../docs ../examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Plywood authors")
set(CPACK_PACKAGE_DESCRIPTION "Benchmarks multicore machines, solves Connect Four positions, and finds the
best chess move for every position in a file. It is also a UCI engine and a
C++ library for searching other games.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libtbb-dev, graphviz")
include(CPack)
