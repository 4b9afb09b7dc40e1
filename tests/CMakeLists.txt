find_package(GTest QUIET)
if(NOT GTest_FOUND)
  message(STATUS "GoogleTest not found: no test targets")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(d3map_test_support STATIC ${support_sources})
target_include_directories(d3map_test_support PUBLIC .)
target_link_libraries(d3map_test_support PUBLIC d3map_internal GTest::gmock PRIVATE PkgConfig::libzip)
target_compile_definitions(d3map_test_support PRIVATE D3MAP_PROJECT_DIR="${PROJECT_SOURCE_DIR}"
                                                      D3MAP_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(d3map_test_support PUBLIC -Wall -Wextra -Wno-missing-field-initializers)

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
  if(TARGET ${folder})
    add_dependencies(test_${folder} ${folder})
  endif()
  add_dependencies(d3map_tests test_${folder})
  add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1)
endforeach()

# It also checks that the other tools make use of a catalog.
add_dependencies(test_d3index d3map_tools)
add_dependencies(test_d3report d3cull d3lint)

# The library's benchmarks: bench/*.cpp make build/tests/bench_library, which bench/run starts.
find_package(benchmark QUIET)
if(benchmark_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(bench_library ${sources})
  set_target_properties(bench_library PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(bench_library PRIVATE d3map_test_support benchmark::benchmark_main)
  add_custom_target(d3map_benchmarks DEPENDS bench_library)
endif()
