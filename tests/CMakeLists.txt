find_package(GTest REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

option(PLYWOOD_BRIEF "Under ThreadSanitizer, only the tests that it is likeliest to fail" OFF)

set(units core/*.cpp games/*.cpp bench/*.cpp parallel/*.cpp library/*.cpp packaging/*.cpp)
set(tested plywood_benchmark plywood_ordering plywood_planner plywood_projection plywood_training plywood_tuning)
set(chosen *)
set(scripts cli/test_*.py)
if(PLYWOOD_SANITIZE MATCHES thread)  # leaves out slow tests that start no thread
  set(units core/*.cpp games/*_search_test.cpp parallel/*.cpp library/*.cpp)
  set(tested plywood_benchmark)
  set(chosen -*.AlphaBeta*:*.Serial*:*StandPat*:ChessEvaluation.*:Playouts.*:PublicPosition.*)
  set(scripts cli/test_batch.py cli/test_chess.py cli/test_proof.py cli/test_resume.py)
  if(PLYWOOD_BRIEF)  # the tables and the parallel searches, which need no program
    set(units core/*.cpp parallel/*.cpp)
    set(tested plywood_games plywood_parallel plywood_machine)
    set(scripts "")
  endif()
endif()
add_custom_target(tests)

if(units)
  file(GLOB sources CONFIGURE_DEPENDS ${units})
  add_executable(unit-tests support/main.cpp ${sources})
  target_link_libraries(unit-tests PRIVATE ${tested} GTest::gtest)
  set_property(SOURCE library/batch_test.cpp library/benchmark_test.cpp packaging/builds_test.cpp
               PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  # Tests instantiate every search for every game, and would take long to optimise fully.
  target_compile_options(unit-tests PRIVATE -O1 -UNDEBUG)
  if(PLYWOOD_SANITIZE)
    target_compile_definitions(unit-tests PRIVATE PLYWOOD_SANITIZED)
  endif()
  gtest_discover_tests(unit-tests TEST_FILTER ${chosen} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                       PROPERTIES TIMEOUT 300)
  add_dependencies(tests unit-tests)
  if(PLYWOOD_SANITIZE MATCHES thread)
    target_compile_definitions(unit-tests PRIVATE PLYWOOD_PLAIN_THREADS)
  else()
    find_package(TBB REQUIRED)
    target_link_libraries(unit-tests PRIVATE TBB::tbb)  # to stand in for a host that uses it
  endif()
endif()

if(PLYWOOD_SANITIZE MATCHES thread)
  add_executable(planted-race support/planted_race.cpp)
  target_link_libraries(planted-race PRIVATE plywood_parallel)
  add_dependencies(tests planted-race)
  add_test(NAME ThreadSanitizer.CatchesAPlantedRace COMMAND planted-race)
  set_tests_properties(ThreadSanitizer.CatchesAPlantedRace PROPERTIES PASS_REGULAR_EXPRESSION "data race")
endif()

if(fuzzable)
  add_executable(fuzz fuzz/fuzz.cpp)
  target_link_libraries(fuzz PRIVATE plywood_app -fsanitize=fuzzer)
endif()

if(NOT scripts)
  return()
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
set(environment PLYWOOD=$<TARGET_FILE:plywood> PLYWOOD_SANITIZE=${PLYWOOD_SANITIZE})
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
      TIMEOUT 300 SKIP_REGULAR_EXPRESSION "OK \\(skipped" ENVIRONMENT "${environment}"
      ENVIRONMENT_MODIFICATION PYTHONPATH=path_list_prepend:${PROJECT_BINARY_DIR}/python)
  endforeach()
endforeach()
