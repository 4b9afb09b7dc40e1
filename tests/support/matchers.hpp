#pragma once

#include <gmock/gmock.h>

#include <ostream>

#include "base/vector_text.hpp"
#include "d3map/node.hpp"
#include "d3map/result.hpp"

namespace glm {
inline void PrintTo(const dvec3& vector, std::ostream* out) {
  *out << '(' << d3map::base::format_vector(vector) << ')';
}
}  // namespace glm

namespace d3map {

inline void PrintTo(const Box& box, std::ostream* out) {
  *out << '(' << base::format_vector(box.min) << ") to (" << base::format_vector(box.max) << ')';
}

template <typename T>
void PrintTo(const Result<T>& result, std::ostream* out) {
  *out << (result ? "a value" : to_string(result.error()));
}

namespace test {

MATCHER_P2(IsNear, expected, tolerance, "") { return glm::distance(arg, expected) <= tolerance; }
MATCHER(Succeeds, "") { return static_cast<bool>(arg); }
MATCHER_P(FailsWith, cause, "") { return !arg && to_string(arg.error()).find(cause) != std::string::npos; }

}  // namespace test
}  // namespace d3map
