# Writes embedded_three.cpp from the build machine's three.js, which d3report puts into each page, and its licence
# notice for the packages. The script is the same for every target, so a cross build takes the host's.
find_file(D3MAP_THREE_JS three.min.js PATHS /usr/share/javascript/three NO_CMAKE_FIND_ROOT_PATH REQUIRED
          DOC "three.min.js of release 111 of three.js, as in Debian's libjs-three")
include(${CMAKE_CURRENT_LIST_DIR}/EmbedText.cmake)

set(three_notice_file ${CMAKE_CURRENT_LIST_DIR}/three-notice.txt)
set(three_source_file ${CMAKE_CURRENT_BINARY_DIR}/embedded_three.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${D3MAP_THREE_JS} ${three_notice_file})
configure_file(${three_notice_file} ${PROJECT_BINARY_DIR}/licences/three.js COPYONLY)

file(READ ${three_notice_file} three_notice)
file(READ ${D3MAP_THREE_JS} three_script)
string(PREPEND three_script "/*\n${three_notice}*/\n")
string(MD5 three_hash "${three_script}")
if(NOT three_hash STREQUAL D3MAP_THREE_HASH OR NOT EXISTS ${three_source_file})
  if(three_script MATCHES "</script|<!--")
    message(FATAL_ERROR "${D3MAP_THREE_JS} cannot stand in a script element")
  endif()
  set(three_source "#include \"report/embedded.hpp\"\n")
  d3map_embed_text(three_source three_js three_script)
  file(WRITE ${three_source_file} "${three_source}")
  set(D3MAP_THREE_HASH ${three_hash} CACHE INTERNAL "Of the script in embedded_three.cpp")
endif()
