#include "world/face_set.hpp"

#include <algorithm>

#include "world/tree.hpp"

namespace d3map::world {

void FaceSet::deal(std::span<const FaceIndex> list, const PlaneTable& planes, PlaneId plane,
                   std::vector<FaceIndex>& front, std::vector<FaceIndex>& back) {
  constexpr double split_epsilon = 2 * on_epsilon;
  const Divider& divider = planes[plane];
  front.resize(list.size());
  back.resize(list.size());
  std::size_t front_count = 0, back_count = 0;
  for (auto each = list.rbegin(); each != list.rend(); ++each) {
    Face& face = faces[*each];
    if (face.plane == plane) continue;
    const Extent extent = cutter.extent(face.sheet, divider);
    bool in_front = extent.high > on_epsilon, behind = extent.low < -on_epsilon;
    front[front_count] = back[back_count] = *each;
    if (std::min(extent.high, -extent.low) > on_epsilon) {
      face.portal = false;  // dmap forgets it
      in_front = extent.high > split_epsilon;
      behind = extent.low < -split_epsilon;
      if (!in_front && !behind) {
        // A face that is tipped too little to be cut goes to the side that it faces.
        const double alignment = glm::dot(planes[face.plane].plane.normal, divider.plane.normal);
        in_front = face.flipped ? alignment < 0 : alignment > 0;
        behind = !in_front;
      } else if (in_front && behind) {
        const Halves<Sheet> halves = cutter.split(face.sheet, divider, split_epsilon);
        face.sheet = halves.front;
        back[back_count] = static_cast<FaceIndex>(faces.size());
        faces.push_back({halves.back, face.plane, false, face.flipped});
      }
    }
    // Counting, as a branch on the side would be mispredicted half the time.
    front_count += std::size_t{in_front};
    back_count += std::size_t{behind};
  }
  front.resize(front_count);
  back.resize(back_count);
}

}  // namespace d3map::world
