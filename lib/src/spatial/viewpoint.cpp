#include "spatial/viewpoint.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"

namespace d3map::spatial {

std::optional<Viewpoint> parse_viewpos(std::string_view line) {
  line = base::trim(line);
  if (base::starts_ignoring_case(line, "setviewpos")) line.remove_prefix(std::string_view("setviewpos").size());
  std::string numbers(line);
  std::replace_if(numbers.begin(), numbers.end(), [](char c) { return c == '(' || c == ')'; }, ' ');
  std::string_view rest = numbers;
  std::array<double, 6> v{};
  const std::size_t count = base::take_numbers(rest, v);
  if (count < 3 || !base::trim(rest).empty()) return std::nullopt;
  return Viewpoint{{v[0], v[1], v[2]}, count == 4 ? Angles{.yaw = v[3]} : Angles{v[3], v[4], v[5]}};
}

std::string setviewpos_command(const Viewpoint& view, Profile profile) {
  const auto angle = [](double degrees) { return ' ' + base::format_number(base::rounded(degrees, 1)); };
  return "setviewpos " + base::format_position(view.eye, 1) +
         (facts::setviewpos_takes_pitch(profile) ? angle(view.angles.pitch) : "") + angle(view.angles.yaw);
}

std::optional<Entity> player_start(const Map& map) {
  for (const std::string_view classname : {"info_player_start", "info_player_deathmatch"})
    for (const Entity entity : map.entities())
      if (base::same_ignoring_case(entity.classname(), classname)) return entity;
  return std::nullopt;
}

Viewpoint view_from(Entity entity, const Box& bounds) { return view_from(entity, bounds, entity.placement()); }

Viewpoint view_from(Entity entity, const Box& bounds, const Transform& placement) {
  if (base::starts_ignoring_case(entity.classname(), "info_player_"))
    return {placement.origin + Vec3(0, 0, eye_height), to_angles(placement.axes)};
  return {entity.find("origin") || bounds.empty() ? placement.origin : bounds.center(), to_angles(placement.axes)};
}

double default_fov(Profile profile, double aspect) {
  // The setting holds at one shape of screen. Wider screens keep its vertical angle.
  const double fov = facts::default_fov(profile), its_aspect = facts::default_fov_aspect(profile);
  if (aspect <= its_aspect) return fov;
  return glm::degrees(2 * std::atan(std::tan(glm::radians(fov) / 2) * aspect / its_aspect));
}

}  // namespace d3map::spatial
