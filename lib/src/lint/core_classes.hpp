// What is known about entity classes while the base game is absent.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace d3map::lint {

/// A class that id Tech 4 games have in common.
struct CoreClass {
  enum class Shape : std::uint8_t { point, other };

  std::string_view name;
  /// Its `spawnclass`; empty if it has none or the games differ.
  std::string_view engine_class;
  /// A point entity is nowhere without an `origin`.
  Shape shape = Shape::other;
};

std::span<const CoreClass> core_classes();
/// Ignores case. Null if it is not one.
const CoreClass* core_class(std::string_view name);

/// Whether a C++ class of the game is `ancestor` or is known to derive from it.
bool engine_class_derives(std::string_view engine_class, std::string_view ancestor);

}  // namespace d3map::lint
