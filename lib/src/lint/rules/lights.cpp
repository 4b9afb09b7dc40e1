#include <algorithm>
#include <array>

#include "assets/game.hpp"
#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/vector_text.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

constexpr std::array<std::string_view, 3> projection_keys{"light_target", "light_up", "light_right"};

bool is_light(const Spawn& spawn) { return spawn.modes != 0 && spawn.is_a("idLight"); }

std::ptrdiff_t count_projection_keys(const Spawn& light) {
  return std::ranges::count_if(projection_keys, [&](std::string_view key) { return light.find(key).has_value(); });
}

void check_projection_incomplete(const LevelState& level, Findings& out) {
  if (is_overlay(level)) return;
  for (const Spawn& light : level.spawns()) {
    if (!is_light(light) || !is_plain(light) || count_projection_keys(light) % 3 == 0) continue;
    std::string missing;
    std::string_view present;
    for (const std::string_view key : projection_keys) {
      if (light.find(key)) {
        present = key;
      } else {
        missing += (missing.empty() ? "" : " and ") + base::in_quotes(key);
      }
    }
    out.add(light.entity, present, "this projected light lacks " + missing).cause = missing;
  }
}

void check_projection_vectors(const Spawn& light, Findings& out) {
  const auto vector = [&](std::string_view key) { return base::parse_vector(light.value(key)); };
  for (const std::string_view key : projection_keys)
    if (vector(key) == Vec3(0))
      return static_cast<void>(
          out.add(light.entity, key, base::in_quotes(key) + " is zero, so the light has no volume"));
  const Vec3 normal = glm::cross(glm::normalize(vector("light_up")), glm::normalize(vector("light_right")));
  constexpr double parallel = 1e-6;
  if (glm::length(normal) < parallel) {
    out.add(light.entity, "light_up", "\"light_up\" and \"light_right\" are parallel, so the light has no volume");
  } else if (std::abs(glm::dot(normal, glm::normalize(vector("light_target")))) < parallel) {
    out.add(light.entity, "light_target",
            "\"light_target\" lies in the plane of \"light_up\" and \"light_right\", so the light has no volume");
  } else if (light.find("light_start") && light.find("light_end") && vector("light_start") == vector("light_end")) {
    out.add(light.entity, "light_end", "\"light_start\" and \"light_end\" are equal, so the light has no volume");
  }
}

void check_light_degenerate(const LevelState& level, Findings& out) {
  for (const Spawn& light : level.spawns()) {
    if (!is_light(light)) continue;
    const std::ptrdiff_t projection = count_projection_keys(light);
    if (projection == 3) check_projection_vectors(light, out);
    if (projection > 0) continue;
    const bool has_radius = light.find("light_radius").has_value();
    const std::string_view key = has_radius ? "light_radius" : "light", value = light.value(key);
    // What does not parse is left to value-malformed.
    if (value.empty() || !base::is_list_of_numbers(value) || (!has_radius && !is_plain(light))) continue;
    const Vec3 radius = has_radius ? base::parse_vector(value) : Vec3(base::leading_number(value));
    if (std::min({radius.x, radius.y, radius.z}) <= 0)
      out.add(light.entity, key,
              fmt::format("{} is {}, so the light has no volume", base::in_quotes(key), base::in_quotes(value)));
  }
}

void check_light_invalid(const LevelState& level, Findings& out) {
  for (const Spawn& light : level.spawns()) {
    if (!is_light(light)) continue;
    if (const auto levels = light.find("levels"); levels && base::leading_integer(*levels) <= 0)
      out.add(light.entity, "levels", fmt::format("\"levels\" is {}, and must be 1 or more", base::in_quotes(*levels)));
    if (facts::breakable_lights_need_models(level.profile()) && light.flag("health") && is_plain(light) &&
        light.value("model").empty() &&
        (!facts::lights_read_model_target(level.profile()) || light.value("modelTarget").empty()))
      out.add(light.entity, "health", "this light has \"health\", but no model that could break");
  }
}

void check_parallel_shadows(const LevelState& level, Findings& out) {
  if (!facts::has_parallel_sky_lights(level.profile())) return;
  for (const Spawn& light : level.spawns()) {
    // dmap sees only the keys in the map.
    const auto set = [&](std::string_view key) { return base::leading_integer(light.entity.value(key)) != 0; };
    if (!is_light(light) || !set("parallel") || set("parallelSky") || light.flag("noshadows")) continue;
    const std::string_view texture = light.value("texture");
    if (texture.empty() || level.game().material(texture).light == assets::LightKind::plain)
      out.add(light.entity, "parallel", "this parallel light casts shadows, and is not \"parallelSky\"");
  }
}

void check_ambient_world(const LevelState& level, Findings& out) {
  if (!facts::needs_ambient_world(level.profile()) || level.named("ambient_world") != nullptr) return;
  const auto may_be_named_by_def = [](const Spawn& spawn) {
    return spawn.name.empty() && spawn.inherits("atdm:ambient_world");
  };
  if (std::ranges::none_of(level.spawns(), may_be_named_by_def)) out.add_to_map("no light is named \"ambient_world\"");
}

}  // namespace

Rules light_rules() {
  return {
      {.id = "light-projection-incomplete",
       .severity = Severity::error,
       .summary = "A light with only some of light_target, light_up and light_right",
       .why = "The game leaves such a light without a shape or a colour.",
       .remedy = "Give it all three keys, or none for a point light.",
       .check = check_projection_incomplete},
      {.id = "light-degenerate",
       .summary = "A light without a volume",
       .why = "A radius of zero or less, or projection vectors that are zero or parallel, enclose nothing to light.",
       .remedy = "Correct the vectors. To switch a light off, use \"start_off\".",
       .check = check_light_degenerate},
      {.id = "light-invalid",
       .severity = Severity::error,
       .summary = "A light whose keys stop the game",
       .why = "The game stops if `levels` is below 1. Doom 3 also stops if a light has `health` and no `model`, and "
              "RBDOOM if it has no `modelTarget` either.",
       .remedy = "Correct the key, or delete it.",
       .check = check_light_invalid},
      {.id = "light-parallel-shadows",
       .severity = Severity::info,
       .summary = "A Dark Mod parallel light that casts shadows",
       .why = "dmap warns that this is deprecated.",
       .remedy = "Set \"parallelSky\" for sunlight or moonlight, or else \"noshadows\".",
       .check = check_parallel_shadows},
      {.id = "ambient-world-missing",
       .severity = Severity::info,
       .summary = "A Dark Mod map without a light named ambient_world",
       .why = "The game takes the largest ambient light in its place.",
       .remedy = "Name the main ambient light ambient_world.",
       .needs = {.sound_syntax = true, .whole_map = true},
       .check = check_ambient_world},
  };
}

}  // namespace d3map::lint
