#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "common/batch.hpp"

namespace d3map::tools {

struct Bounded {
  Node node;
  Box box;
  Sphere sphere;
  /// Of its entity: the kind of mover that it is, and the name of its master. Empty if there is none.
  std::string_view mover;
  std::string_view master;
};

struct BoundsReport {
  Bounded whole;
  std::vector<Bounded> nodes;
  /// Whether movers and masters have been looked up.
  bool with_motion = false;
};

std::string csv_header(bool with_motion);

MapReport as_json(const Map& map, const BoundsReport& report);
MapReport as_csv(const Map& map, const BoundsReport& report);
MapReport as_text(const Map& map, const BoundsReport& report);

}  // namespace d3map::tools
