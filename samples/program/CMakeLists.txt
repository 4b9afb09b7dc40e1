cmake_minimum_required(VERSION 3.22)
project(tour LANGUAGES CXX)

# Uses an installed d3map, or with -DD3MAP_GIT_URL=... builds it from its repository.
if(D3MAP_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(d3map GIT_REPOSITORY ${D3MAP_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(d3map)
else()
  find_package(d3map 0.1 REQUIRED)
endif()

add_executable(tour main.cpp)
target_link_libraries(tour PRIVATE d3map::d3map)

add_executable(audit audit.cpp)
target_link_libraries(audit PRIVATE d3map::d3map)
