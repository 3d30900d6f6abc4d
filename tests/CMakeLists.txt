find_package(GTest REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

set(game_tests games/*.cpp bench/*.cpp)
set(chosen *)
set(scripts cli/test_*.py)
if(PLYWOOD_SANITIZE MATCHES thread)  # leaves out slow tests that start no thread
  set(game_tests games/*_search_test.cpp)
  set(chosen -*.AlphaBeta*:*.Serial*:*StandPat*:ChessEvaluation.*:Playouts.*)
  set(scripts cli/test_batch.py cli/test_chess.py cli/test_resume.py)
endif()
file(GLOB sources CONFIGURE_DEPENDS core/*.cpp ${game_tests} parallel/*.cpp library/*.cpp)
add_executable(unit-tests support/main.cpp ${sources})
target_link_libraries(unit-tests PRIVATE plywood_engine plywood_projection plywood_training plywood_tuning
                      GTest::gtest)
# Tests instantiate every search for every game, and would take long to optimise fully.
target_compile_options(unit-tests PRIVATE -O1 -UNDEBUG)
if(PLYWOOD_SANITIZE)
  target_compile_definitions(unit-tests PRIVATE PLYWOOD_SANITIZED)
endif()
gtest_discover_tests(unit-tests TEST_FILTER ${chosen} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                     PROPERTIES TIMEOUT 300)
add_custom_target(tests DEPENDS unit-tests)

if(PLYWOOD_SANITIZE MATCHES thread)
  add_executable(planted-race support/planted_race.cpp)
  target_link_libraries(planted-race PRIVATE plywood_parallel)
  add_dependencies(tests planted-race)
  add_test(NAME ThreadSanitizer.CatchesAPlantedRace COMMAND planted-race)
  set_tests_properties(ThreadSanitizer.CatchesAPlantedRace PROPERTIES PASS_REGULAR_EXPRESSION "data race")
  target_compile_definitions(unit-tests PRIVATE PLYWOOD_PLAIN_THREADS)
else()
  find_package(TBB REQUIRED)
  target_link_libraries(unit-tests PRIVATE TBB::tbb)  # to stand in for a host that uses it
endif()

if(fuzzable)
  add_executable(fuzz fuzz/fuzz.cpp)
  target_link_libraries(fuzz PRIVATE plywood_app -fsanitize=fuzzer)
endif()

# The program itself, driven as a user would drive it. Each Python test is one CTest test.
add_dependencies(tests plywood)
if(TARGET plywood-mpi AND NOT PLYWOOD_SANITIZE MATCHES thread)  # which cannot see into MPI
  add_dependencies(tests plywood-mpi)
endif()
if(TARGET plywood_python)
  add_dependencies(tests plywood_python)
  list(APPEND scripts python/test_*.py)
endif()
file(GLOB scripts CONFIGURE_DEPENDS ${scripts})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(environment PLYWOOD=$<TARGET_FILE:plywood> PLYWOOD_SANITIZE=${PLYWOOD_SANITIZE}
                PYTHONPATH=${PROJECT_BINARY_DIR}/python)
foreach(script ${scripts})
  cmake_path(GET script STEM module)
  cmake_path(GET script PARENT_PATH folder)
  cmake_path(GET folder FILENAME kind)
  file(STRINGS ${script} definitions REGEX "^    def test_")
  foreach(definition ${definitions})
    string(REGEX MATCH "test_[a-z0-9_]+" test ${definition})
    string(REGEX REPLACE "test_([a-z0-9_]+)" "\\1" name ${module}.${test})
    add_test(NAME ${kind}.${name} COMMAND Python3::Interpreter -B -m unittest -v ${module}.Test.${test}
             WORKING_DIRECTORY ${folder})
    set_tests_properties(${kind}.${name} PROPERTIES
      TIMEOUT 300 SKIP_REGULAR_EXPRESSION "OK \\(skipped" ENVIRONMENT "${environment}")
  endforeach()
endforeach()
