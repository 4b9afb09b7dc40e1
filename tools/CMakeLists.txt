find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(d3map_tools_common STATIC ${common_sources})
target_include_directories(d3map_tools_common PUBLIC .)
# One file uses spdlog, and each shared library adds to the time that a tool takes to start.
target_link_libraries(d3map_tools_common PUBLIC d3map_internal PRIVATE CLI11::CLI11 spdlog::spdlog_header_only)
set_source_files_properties(common/command_line.cpp PROPERTIES COMPILE_DEFINITIONS D3MAP_VERSION="${PROJECT_VERSION}")
d3map_strict_warnings(d3map_tools_common)

# Each folder named d3* is one program.
add_custom_target(d3map_tools)
file(GLOB tools CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} d3*)
foreach(tool IN LISTS tools)
  file(GLOB sources CONFIGURE_DEPENDS ${tool}/*.cpp)
  add_executable(${tool} ${sources})
  target_link_libraries(${tool} PRIVATE d3map_tools_common)
  d3map_strict_warnings(${tool})
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # The older kind of search path also holds for the library's dependencies, which the tarball has in lib/d3map.
    target_link_options(${tool} PRIVATE LINKER:--disable-new-dtags)
  endif()
  if(PROJECT_IS_TOP_LEVEL)
    d3map_search_libraries_in(${tool} "$ORIGIN/../lib/d3map;$ORIGIN/../lib;$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
  endif()
  add_dependencies(d3map_tools ${tool})
endforeach()
