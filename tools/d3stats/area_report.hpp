// What --areas adds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "world/areas.hpp"

namespace d3map::tools {

class AreaReport {
 public:
  AreaReport(const world::World& world, const Scene& scene);

  base::Json json() const;
  std::string text() const;
  /// A row for each area.
  std::string csv() const;
  static std::string csv_header();

 private:
  std::string verdict_text() const;

  const world::World& world_;
  std::vector<world::Area> areas_;
  std::vector<std::optional<Entity>> doors_;  // by portal
  std::vector<std::size_t> portal_counts_;    // by area
};

}  // namespace d3map::tools
