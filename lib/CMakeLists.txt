find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(Lua 5.4.3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET GLOBAL minizip zlib)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
# ThreadSanitizer cannot see how an uninstrumented oneTBB orders its threads, so plain ones stand in.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  list(TRANSFORM sources REPLACE ".*/src/base/parallel.cpp" ${PROJECT_SOURCE_DIR}/tests/sanitizers/plain_threads.cpp)
endif()
set(page ${CMAKE_CURRENT_SOURCE_DIR}/src/report/page)
set(embed_page ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake)
set(embed_text ${PROJECT_SOURCE_DIR}/cmake/EmbedText.cmake)
file(GLOB page_files CONFIGURE_DEPENDS ${page}/*)
add_custom_command(OUTPUT embedded_page.cpp DEPENDS ${page_files} ${embed_page} ${embed_text} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DPAGE=${page} -DOUTPUT=embedded_page.cpp -P ${embed_page})
include(${PROJECT_SOURCE_DIR}/cmake/ThreeJs.cmake)
add_library(d3map SHARED ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded_page.cpp
                         ${CMAKE_CURRENT_BINARY_DIR}/embedded_three.cpp)
set_target_properties(d3map PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                                       VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(d3map PUBLIC cxx_std_20)
target_include_directories(d3map PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(d3map PUBLIC glm::glm)
target_link_libraries(d3map PRIVATE FastFloat::fast_float)
target_link_libraries(d3map PRIVATE fmt::fmt)
target_link_libraries(d3map PRIVATE nlohmann_json::nlohmann_json)
target_link_libraries(d3map PRIVATE pugixml::pugixml PkgConfig::stb)
target_link_libraries(d3map PRIVATE TBB::tbb)
target_link_libraries(d3map PRIVATE tomlplusplus::tomlplusplus)
target_link_libraries(d3map PRIVATE PkgConfig::minizip)
target_link_libraries(d3map PRIVATE ${LUA_LIBRARIES} Threads::Threads)
d3map_strict_warnings(d3map)
d3map_unite_by_folder(d3map)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Calls inside the library are direct, and can be inlined.
  target_compile_options(d3map PRIVATE -fno-semantic-interposition)
  set(symbols ${CMAKE_CURRENT_SOURCE_DIR}/symbols.map)
  target_link_options(d3map PRIVATE LINKER:-Bsymbolic-functions LINKER:--version-script=${symbols})
  set_target_properties(d3map PROPERTIES LINK_DEPENDS ${symbols})
endif()

add_library(d3map::d3map ALIAS d3map)
target_compile_definitions(d3map PRIVATE D3MAP_BUILDING_LIBRARY)
if(PROJECT_IS_TOP_LEVEL)
  d3map_search_libraries_in(d3map $ORIGIN/d3map)
endif()

# Two files see Lua's headers, and the Lua half of the script API is built in.
set(prelude_file ${CMAKE_CURRENT_SOURCE_DIR}/src/lua/prelude.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${prelude_file})
file(READ ${prelude_file} prelude)
file(CONFIGURE OUTPUT generated/prelude_lua.hpp @ONLY
     CONTENT "#pragma once\ninline constexpr const char* prelude_lua = R\"lua(@prelude@)lua\";\n")
set_source_files_properties(src/lua/lua_values.cpp src/lua/sandbox.cpp PROPERTIES
                            COMPILE_OPTIONS "-isystem${LUA_INCLUDE_DIR}"
                            INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)

# For the tools and tests, which also use the headers under src/.
add_library(d3map_internal INTERFACE)
target_include_directories(d3map_internal INTERFACE src)
target_link_libraries(d3map_internal INTERFACE d3map fmt::fmt nlohmann_json::nlohmann_json)
