find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
# libzip's own CMake files demand its command-line programs, which Debian packages apart.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(d3map SHARED ${sources})
add_library(d3map::d3map ALIAS d3map)
set_target_properties(d3map PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                                       VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(d3map PUBLIC cxx_std_20)
target_include_directories(d3map PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(d3map PUBLIC glm::glm)
target_link_libraries(d3map PRIVATE FastFloat::fast_float)
target_link_libraries(d3map PRIVATE fmt::fmt)
target_link_libraries(d3map PRIVATE nlohmann_json::nlohmann_json)
target_link_libraries(d3map PRIVATE TBB::tbb)
target_link_libraries(d3map PRIVATE PkgConfig::libzip)
d3map_strict_warnings(d3map)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Calls inside the library are direct, and can be inlined.
  target_compile_options(d3map PRIVATE -fno-semantic-interposition)
  target_link_options(d3map PRIVATE LINKER:-Bsymbolic-functions)
endif()

# For the tools and tests, which also use the headers under src/.
add_library(d3map_internal INTERFACE)
target_include_directories(d3map_internal INTERFACE src)
target_link_libraries(d3map_internal INTERFACE d3map fmt::fmt nlohmann_json::nlohmann_json)
