# Appends to the variable named `source_name` a function of report/embedded.hpp, which gives the text in `text_name`.
function(d3map_embed_text source_name function text_name)
  # MSVC takes no string literal of 16 KB, and every compiler is slow on a long list of characters.
  set(piece_size 4000)
  string(LENGTH "${${text_name}}" length)
  set(code "std::string d3map::report::embedded::${function}() {\n  std::string text;\n")
  foreach(start RANGE 0 ${length} ${piece_size})
    string(SUBSTRING "${${text_name}}" ${start} ${piece_size} piece)
    string(HEX "${piece}" piece)
    string(REGEX REPLACE "(..)" "\\\\x\\1" piece "${piece}")
    string(APPEND code "  text += \"${piece}\";\n")
  endforeach()
  set(${source_name} "${${source_name}}${code}  return text;\n}\n" PARENT_SCOPE)
endfunction()
