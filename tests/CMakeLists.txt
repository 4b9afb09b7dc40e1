find_package(GTest QUIET)
if(NOT GTest_FOUND)
  message(STATUS "GoogleTest not found: no test targets")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(d3map_test_support STATIC ${support_sources})
target_include_directories(d3map_test_support PUBLIC .)
target_link_libraries(d3map_test_support PUBLIC d3map_internal GTest::gmock PRIVATE PkgConfig::minizip)
string(REGEX MATCH "-fsanitize=" sanitized "${CMAKE_CXX_FLAGS}")
target_compile_definitions(d3map_test_support PRIVATE D3MAP_PROJECT_DIR="${PROJECT_SOURCE_DIR}"
                                                      D3MAP_SANITIZED=$<BOOL:${sanitized}>
                                                      D3MAP_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(d3map_test_support PUBLIC -Wall -Wextra -Wno-missing-field-initializers PRIVATE -O0)

# Each folder that holds *_test.cpp files is one test program: build/tests/test_<folder>.
add_custom_target(d3map_tests)
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB tests CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(NOT tests)
    continue()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(test_${folder} PRIVATE d3map_test_support GTest::gmock_main)
  # Test code is not worth optimising; the library that it calls is optimised as usual.
  target_compile_options(test_${folder} PRIVATE -O0)
  if(folder MATCHES "^(docs|tools)$")
    add_dependencies(test_${folder} d3map_tools)
  elseif(TARGET ${folder})
    add_dependencies(test_${folder} ${folder})
  endif()
  add_dependencies(d3map_tests test_${folder})
  add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1)
endforeach()

# It also checks that the other tools make use of a catalog.
add_dependencies(test_d3index d3map_tools)
add_dependencies(test_d3report d3cull d3lint)
add_dependencies(test_d3cull d3report)
add_dependencies(test_d3diff d3convert)
# Lua rules run in d3lint, and edits are checked with the other two.
add_dependencies(test_d3query d3lint d3diff d3convert)

# The library's benchmarks: bench/*.cpp make build/tests/bench_library, which bench/run starts.
find_package(benchmark QUIET)
if(benchmark_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(bench_library ${sources})
  set_target_properties(bench_library PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(bench_library PRIVATE d3map_test_support benchmark::benchmark_main)
  add_custom_target(d3map_benchmarks DEPENDS bench_library)
endif()

# Always compiled, so that they cannot rot, but linked only in builds with sanitizers.
add_library(fuzzer_main OBJECT fuzz/libfuzzer/main.cpp)
target_link_libraries(fuzzer_main PUBLIC d3map_test_support)
add_library(plain_threads OBJECT sanitizers/plain_threads.cpp)
target_link_libraries(plain_threads PRIVATE d3map_internal)
add_dependencies(d3map_tests fuzzer_main plain_threads)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer fuzz/targets.cpp)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(fuzzer PRIVATE fuzzer_main)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

add_executable(sample_program ${PROJECT_SOURCE_DIR}/samples/program/main.cpp)
set_target_properties(sample_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sample_program PRIVATE d3map::d3map)
# tests/package/run runs it.
add_library(sample_audit OBJECT ${PROJECT_SOURCE_DIR}/samples/program/audit.cpp)
target_link_libraries(sample_audit PRIVATE d3map::d3map)
add_dependencies(d3map_tests sample_program sample_audit)
add_test(NAME sample_program COMMAND sample_program ${PROJECT_SOURCE_DIR}/samples/maps/keep.map)
set_tests_properties(sample_program PROPERTIES PASS_REGULAR_EXPRESSION "7 patches in the world.*\"name\" \"added\"")
