// How nodes are placed and moved in a Scene. None of it changes the map.
#pragma once

#include "d3map/math.hpp"

namespace d3map {

/// Where a node is, relative to its parent: the point `pivot` of the node's own space lies at `position`, and the
/// node is turned about that point.
struct Pose {
  Vec3 position{0};
  Vec3 pivot{0};
  /// The columns are the node's axes. They may scale or shear.
  Mat3 rotation{1};
  /// A hidden node hides its children. It keeps its bounds, and queries still find it.
  bool visible = true;

  Transform to_parent() const { return {rotation, position - rotation * pivot}; }
  friend bool operator==(const Pose&, const Pose&) = default;
};

/// Moves one node as time passes.
class Controller {
 public:
  virtual ~Controller() = default;
  /// Changes the pose that the node has at rest into that at `seconds`. Times come in any order. It must neither
  /// throw nor use the Scene that calls it.
  virtual void update(Pose& pose, double seconds) const = 0;
};

}  // namespace d3map
