// What the parts of the page's data write in the same way.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <span>

#include "base/json.hpp"

namespace d3map::report {

using base::Json;
using base::to_json;

/// To hundredths of a unit.
inline Json points_json(std::span<const Vec3> points) {
  Json list = Json::array();
  for (const Vec3& point : points) list.push_back(to_json(glm::round(point * 100.0) / 100.0));
  return list;
}

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace d3map::report
