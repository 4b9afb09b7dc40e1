# Writes the C++ file OUTPUT, which defines report/embedded.hpp from the files in the folder PAGE.

# The modules become one script, with main.js last. So no two may declare the same name at their top level.
file(GLOB modules "${PAGE}/*.js")
list(REMOVE_ITEM modules "${PAGE}/main.js")
set(script "")
foreach(module IN LISTS modules ITEMS "${PAGE}/main.js")
  file(READ "${module}" text)
  string(APPEND script "\n${text}")
endforeach()
string(REGEX REPLACE "\nimport [^;]*;" "" script "${script}")
string(REPLACE "\nexport " "\n" script "${script}")

set(source "#include \"report/embedded.hpp\"\n")
foreach(name IN ITEMS report.html index.html drawing.css)
  file(READ "${PAGE}/${name}" text)
  string(REPLACE "<script type=\"module\" src=\"main.js\">" "<script type=\"module\">${script}" text "${text}")
  foreach(sheet IN ITEMS theme.css report.css)
    file(READ "${PAGE}/${sheet}" style)
    string(REPLACE "<link rel=\"stylesheet\" href=\"${sheet}\">" "<style>\n${style}</style>" text "${text}")
  endforeach()
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(MAKE_C_IDENTIFIER "${name}" function)
  string(APPEND source "std::string_view d3map::report::embedded::${function}() {\n"
                       "  static constexpr char bytes[] = {${bytes}};\n  return {bytes, sizeof bytes};\n}\n")
endforeach()
file(WRITE "${OUTPUT}" "${source}")
