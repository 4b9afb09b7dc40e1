# Two shared libraries are linked from the same objects. libd3map.so has the modules behind the public headers and
# exports only what those declare. libd3map-internal.so has every module and exports everything, for the tools and the
# tests alone.
set_target_properties(d3map PROPERTIES OUTPUT_NAME d3map-internal SOVERSION ${PROJECT_VERSION})

set(public_modules "d3map.dir[/.]+(src/|Unity/unity_)(base|math|scene|format|geometry|assets|spatial)[/_]|sanitizers")
add_library(d3map_public SHARED "$<FILTER:$<TARGET_OBJECTS:d3map>,INCLUDE,${public_modules}>")
add_library(d3map::d3map ALIAS d3map_public)
set_target_properties(d3map_public PROPERTIES OUTPUT_NAME d3map EXPORT_NAME d3map LINKER_LANGUAGE CXX
                                              VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_features(d3map_public INTERFACE cxx_std_20)
target_include_directories(d3map_public INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>)
target_link_libraries(d3map_public PUBLIC glm::glm PRIVATE fmt::fmt pugixml::pugixml TBB::tbb PkgConfig::minizip)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(symbols ${PROJECT_SOURCE_DIR}/lib/public_symbols.map)
  target_link_options(d3map_public PRIVATE LINKER:--version-script=${symbols} LINKER:--as-needed)
  set_target_properties(d3map_public PROPERTIES LINK_DEPENDS ${symbols})
endif()
if(PROJECT_IS_TOP_LEVEL)
  set_target_properties(d3map PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${D3MAP_PRIVATE_LIBDIR})
  d3map_search_libraries_in(d3map "")
  d3map_search_libraries_in(d3map_public "")
endif()
