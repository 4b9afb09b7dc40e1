# The cross build's test programs: one for each folder of the library's tests, and one for this folder.
# The tools' tests need a Unix shell, so the script `run` has their Linux builds start the Windows tools.
add_custom_target(d3map_tests)
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH above)
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${above} ${above}/*)
list(FILTER folders EXCLUDE REGEX "^(d3.*|docs|tools)$")

# Reading these headers is most of the work of compiling a test.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(test_headers PRIVATE d3map_test_support)
target_compile_options(test_headers PRIVATE -O0)
target_precompile_headers(test_headers PRIVATE <filesystem> <fstream> <random> <ranges> <fmt/format.h> <glm/glm.hpp>
                          <gmock/gmock.h> <gtest/gtest.h> <nlohmann/json.hpp>)

foreach(folder IN LISTS folders)
  file(GLOB tests CONFIGURE_DEPENDS ${above}/${folder}/*_test.cpp)
  list(FILTER tests EXCLUDE REGEX ${D3MAP_FOREIGN_SOURCES})
  if(NOT tests)
    continue()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${above}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX ${D3MAP_FOREIGN_SOURCES})
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE d3map_test_support)
  target_compile_options(test_${folder} PRIVATE -O0)
  target_link_options(test_${folder} PRIVATE -s)
  target_precompile_headers(test_${folder} REUSE_FROM test_headers)
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(d3map_tests test_${folder})
endforeach()

# This one uses the DLL.
add_executable(sample_program ${PROJECT_SOURCE_DIR}/samples/program/main.cpp)
target_link_libraries(sample_program PRIVATE d3map::d3map)
target_compile_options(sample_program PRIVATE -O0)
set_target_properties(sample_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(d3map_tests sample_program)
