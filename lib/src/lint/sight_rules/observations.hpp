// What the rules share that judge a level from where the player stands.
#pragma once

#include <fmt/format.h>

#include "base/escape.hpp"
#include "lint/highlights.hpp"
#include "lint/rules/shared_world.hpp"
#include "sight/sight.hpp"

namespace d3map::lint {

inline constexpr Needs sight_needs{.sound_syntax = true, .whole_map = true, .sight = true};
/// From how far a fault is best shown.
inline constexpr double showing_distance = 96;

/// Null, with the rule listed as skipped, unless it is known where the player can go.
const sight::Sight* known_sight(const LevelState& level, Findings& out);

/// "1 unit" or "0.25 units".
std::string units_text(double length);

/// A fault, and from where it shows.
struct Observation {
  Node node;
  std::optional<Face> face;
  std::optional<Face> other_face;
  std::string message;
  std::string cause;
  Vec3 position;
  std::optional<Vec3> eye;
  /// What to look at, if `position` itself does not show.
  std::optional<Vec3> target;
  /// The higher, the plainer.
  double prominence = 0;
  std::vector<Finding::Highlight> highlights;
  std::vector<Vec3> trail;
  /// If it is not the rule's.
  std::optional<Severity> severity;
  std::string_view remedy;
};

/// What one thing was found to be.
struct Judgement {
  std::optional<Observation> fault;
  /// A model that is not to be had lies near, and could change the answer.
  bool is_open = false;

  Judgement() = default;
  Judgement(Observation found) : fault(std::move(found)) {}
  static Judgement open();
};

/// Judges `count` things in parallel, adds the faults with the plainest first, and says how many of the `things` were
/// left open. `unknown` more are left open because their own model is not to be had.
void report_judgements(std::size_t count, base::FunctionRef<Judgement(std::size_t)> judge, std::string_view things,
                       std::size_t unknown, const LevelState& level, Findings& out);

}  // namespace d3map::lint
