#include "world/tree.hpp"

#include <glm/ext/vector_float3.hpp>

namespace d3map::world {

void Tree::summarize() {
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    if (node->is_leaf()) continue;
    const Label front = nodes[node->front].label;
    node->label = front == nodes[node->back()].label ? front : mixed_label;
  }
}

NodeIndex Tree::leaf_at(const Vec3& point, Tie tie) const {
  const glm::vec3 rounded = point;
  NodeIndex index = 0;
  while (!nodes[index].is_leaf()) {
    const Plane& plane = planes[nodes[index].plane].plane;
    const float distance = glm::dot(glm::vec3(plane.normal), rounded) + static_cast<float>(plane.d);
    index = distance > 0 || (distance == 0 && tie == Tie::front) ? nodes[index].front : nodes[index].back();
  }
  return index;
}

bool Tree::is_clear(const Vec3& from, const Vec3& to) const {
  struct Span {
    NodeIndex node;
    double begin;
    double end;
  };
  std::vector<Span> pending{{0, 0, 1}};
  while (!pending.empty()) {
    Span span = pending.back();
    pending.pop_back();
    while (nodes[span.node].label == mixed_label) {
      const Node& node = nodes[span.node];
      const Plane& plane = planes[node.plane].plane;
      const double start = plane.distance(from), change = plane.distance(to) - start;
      const bool begins_in_front = start + span.begin * change >= 0;
      span.node = begins_in_front ? node.front : node.back();
      if (begins_in_front == (start + span.end * change >= 0)) continue;
      pending.push_back({begins_in_front ? node.back() : node.front, -start / change, span.end});
      span.end = -start / change;
    }
    if (nodes[span.node].label == solid_label && span.end > span.begin) return false;
  }
  return true;
}

}  // namespace d3map::world
