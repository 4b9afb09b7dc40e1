#include "base/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "base/numbers.hpp"

namespace d3map::base {
namespace {

void append_scalar(std::string& text, const Json& value) {
  if (value.is_string()) return append_json_string(text, value.get_ref<const std::string&>());
  if (value.is_number_float() && std::isfinite(value.get<double>())) return append_number(text, value.get<double>());
  if (value.is_number_unsigned()) {
    text += std::to_string(value.get<std::uint64_t>());
  } else {
    text += value.is_null() ? "null" : value.dump();
  }
}

bool is_short_list(const Json& value) {
  return value.is_array() && value.size() <= 16 &&
         std::all_of(value.begin(), value.end(), [](const Json& item) { return item.is_number(); });
}

bool fits_one_line(const Json& value) {
  if (value.is_array()) return value.empty() || is_short_list(value);
  return value.size() <= 9 && std::all_of(value.begin(), value.end(),
                                          [](const Json& item) { return item.is_primitive() || is_short_list(item); });
}

enum class Layout { one_line, indented };

void append(std::string& text, const Json& value, Layout layout, std::size_t depth) {
  if (value.is_primitive()) return append_scalar(text, value);
  if (layout == Layout::indented && fits_one_line(value)) layout = Layout::one_line;
  text += value.is_array() ? '[' : '{';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) text += layout == Layout::one_line ? ", " : ",";
    if (layout == Layout::indented) text.append(1, '\n').append(2 * (depth + 1), ' ');
    if (value.is_object()) {
      append_json_string(text, item.key());
      text += ": ";
    }
    append(text, *item, layout, depth + 1);
  }
  if (layout == Layout::indented) text.append(1, '\n').append(2 * depth, ' ');
  text += value.is_array() ? ']' : '}';
}

}  // namespace

std::string format_json(const Json& value, std::size_t depth) {
  std::string text;
  append(text, value, Layout::indented, depth);
  return text;
}

std::string format_json_line(const Json& value) {
  std::string text;
  append(text, value, Layout::one_line, 0);
  return text;
}

void add_member(Json& object, std::string key, Json value) {
  if (object.is_null()) object = Json::object();
  static_cast<Json::object_t::Container&>(object.get_ref<Json::object_t&>())
      .emplace_back(std::move(key), std::move(value));
}

Json to_json(const Vec3& vector) { return Json::array({rounded(vector.x), rounded(vector.y), rounded(vector.z)}); }

Json to_json(const Box& box) {
  if (box.empty()) return nullptr;
  const Box shown = rounded_outward(box);
  return {{"min", to_json(shown.min)}, {"max", to_json(shown.max)}};
}

}  // namespace d3map::base
