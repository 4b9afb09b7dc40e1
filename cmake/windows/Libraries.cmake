# The cross build's stand-ins for what find_package() gives elsewhere, under the same names. All are static.
enable_language(C RC)
find_package(Threads REQUIRED)

set(from ${PROJECT_BINARY_DIR}/sources)
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-windows-sources ${from} COMMAND_ERROR_IS_FATAL ANY)

# Headers that suit any system come from the host's packages, through links that leave its other headers out.
set(headers ${PROJECT_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${headers})
foreach(name CLI fast_float fmt glm nlohmann spdlog stb toml++)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
foreach(name CLI11::CLI11 FastFloat::fast_float glm::glm nlohmann_json::nlohmann_json spdlog::spdlog_header_only
             tomlplusplus::tomlplusplus)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name} INTERFACE ${headers})
endforeach()
target_compile_definitions(spdlog::spdlog_header_only INTERFACE SPDLOG_FMT_EXTERNAL)

function(d3map_third_party target alias include)
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${ARGN})
  add_library(${alias} ALIAS ${target})
  target_include_directories(${target} SYSTEM PUBLIC ${include})
  target_compile_options(${target} PRIVATE -w -O2)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON CXX_STANDARD 17)
endfunction()

d3map_third_party(fmt fmt::fmt ${headers} ${from}/fmtlib/src/format.cc)
d3map_third_party(pugixml pugixml::pugixml ${from}/pugixml/src ${from}/pugixml/src/pugixml.cpp)
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_XPATH)

file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb/stb_image_write.h>\n")
d3map_third_party(stb PkgConfig::stb ${headers} ${PROJECT_BINARY_DIR}/stb.c)

d3map_third_party(minizip PkgConfig::minizip ${from}/minizip ${from}/minizip/ioapi.c ${from}/minizip/unzip.c
                  ${from}/minizip/zip.c)
set_target_properties(minizip PROPERTIES UNITY_BUILD OFF)
target_link_libraries(minizip PUBLIC z)

set(LUA_INCLUDE_DIR ${from}/lua5.4/src)
set(LUA_LIBRARIES lua)
# Debian's luaconf.h includes this, to learn where modules lie. Ours loads none.
file(CONFIGURE OUTPUT ${LUA_INCLUDE_DIR}/lua5.4-deb-multiarch.h CONTENT "")
file(GLOB lua_sources ${LUA_INCLUDE_DIR}/*.c)
list(FILTER lua_sources EXCLUDE REGEX "/luac?\\.c$")
d3map_third_party(lua Lua::lua ${LUA_INCLUDE_DIR} ${lua_sources})
set_target_properties(lua PROPERTIES UNITY_BUILD OFF)
# As Debian builds it, so that scripts find the same functions.
target_compile_definitions(lua PRIVATE LUA_COMPAT_5_3 __USE_MINGW_ANSI_STDIO=1)

file(GLOB tbb_sources ${from}/onetbb/src/tbb/*.cpp)
d3map_third_party(tbb TBB::tbb ${from}/onetbb/include ${tbb_sources})
target_compile_definitions(tbb PRIVATE __TBB_BUILD __TBB_DYNAMIC_LOAD_ENABLED=0 __TBB_SOURCE_DIRECTLY_INCLUDED=1)
target_compile_options(tbb PRIVATE -flifetime-dse=1 -mrtm -mwaitpkg)
set_source_files_properties(${from}/onetbb/src/tbb/parallel_pipeline.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

d3map_third_party(mimalloc mimalloc::mimalloc ${from}/mimalloc/include ${from}/mimalloc/src/static.c)
target_compile_definitions(mimalloc PRIVATE MI_DEBUG=0)
target_link_libraries(mimalloc PRIVATE bcrypt psapi)

set(gtest ${from}/googletest/googletest)
set(gmock ${from}/googletest/googlemock)
d3map_third_party(gmock GTest::gmock "${gtest}/include;${gmock}/include" ${gtest}/src/gtest-all.cc
                  ${gmock}/src/gmock-all.cc ${gmock}/src/gmock_main.cc)
add_library(GTest::gmock_main ALIAS gmock)
target_include_directories(gmock PRIVATE ${gtest} ${gmock})
target_compile_options(gmock PRIVATE -O0)
set(GTest_FOUND TRUE)
