// Include <nlohmann/json.hpp> where values are built. Strings in them may hold any bytes from a map.
#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "base/vector_text.hpp"

namespace d3map::base {

using Json = nlohmann::ordered_json;

/// Valid UTF-8 without a final line end. What is short stays on one line; the rest is indented, from `depth` levels.
std::string format_json(const Json& value, std::size_t depth = 0);
std::string format_json_line(const Json& value);

/// Appends a member whose key is known to be new, without the search that makes operator[] linear.
void add_member(Json& object, std::string key, Json value);

/// `[x, y, z]`, rounded to thousandths of a unit.
Json to_json(const Vec3& vector);
/// `{"min": ..., "max": ...}`, rounded outward; null if the box is empty.
Json to_json(const Box& box);

}  // namespace d3map::base
