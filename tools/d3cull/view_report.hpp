#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "d3map/scene.hpp"

namespace d3map::tools {

/// What one camera sees.
struct View {
  Camera camera;
  /// In file order.
  std::vector<Node> visible;
  std::size_t viewables = 0;
  std::size_t triangles = 0;
  QueryCounts work;
};

View look(const Scene& scene, const Camera& camera);

base::Json view_json(const View& view);
std::string view_text(const View& view, const Map& map);
std::string view_csv(const View& view, const Map& map);

}  // namespace d3map::tools
