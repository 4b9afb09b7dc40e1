#pragma once

#include <vector>

#include "format/lexer.hpp"
#include "scene/storage.hpp"

namespace d3map::format {

/// Checks the primitive whose `{` is next, without converting its numbers. Its parts are appended to `parts`; the
/// record's pointer to them is left for the caller to set once they stay put. Throws SyntaxError.
scene::PrimitiveRecord parse_primitive(Lexer& lexer, std::vector<scene::Part>& parts);

/// The syntax that a keyword such as `brushDef3` selects. The engine ignores case and goes by prefixes.
std::optional<scene::Syntax> syntax_of_keyword(std::string_view keyword);

}  // namespace d3map::format
