#include "world/plane_chooser.hpp"

#include <algorithm>
#include <utility>

#include "world/tree.hpp"

namespace d3map::world {

PlaneId PlaneChooser::choose(std::span<const FaceIndex> list) {
  if (list.size() == 1) return set_.faces[list[0]].plane;
  list_ = list;
  list_candidates();
  if (candidates_.size() == 1) return candidates_[0].plane;
  fill_batches();

  // The most promising goes first, since a good score lets most others be dismissed at a glance.
  const Candidate* best = &*std::ranges::max_element(candidates_, {}, &Candidate::at_most);
  int best_score = best->at_most - count_cuts(best->plane, static_cast<int>(list.size()));
  for (const Candidate& candidate : candidates_) {
    const int to_beat = &candidate < best ? best_score - 1 : best_score;
    if (candidate.at_most <= to_beat || &candidate == best) continue;
    if (!tab_.spend(batches_.size())) break;
    const int score = candidate.at_most - count_cuts(candidate.plane, candidate.at_most - to_beat);
    if (score <= to_beat) continue;
    best = &candidate;
    best_score = score;
  }
  return best->plane;
}

void PlaneChooser::list_candidates() {
  candidates_.resize(list_.size());
  std::size_t count = 0;
  bool portals = false;
  for (auto each = list_.rbegin(); each != list_.rend(); ++each) {
    const FaceSet::Face& face = set_.faces[*each];
    candidates_[count].plane = face.plane;
    count += std::size_t{facing_[face.plane]++ == 0};
    portals |= face.portal;
  }
  candidates_.resize(count);
  const auto score = [&](PlaneId plane) { return std::exchange(facing_[plane], 0) + int{planes_[plane].is_axial()}; };
  if (portals) {
    for (auto each = list_.rbegin(); each != list_.rend(); ++each)
      if (const FaceSet::Face& face = set_.faces[*each]; face.portal && facing_[face.plane] > 0)
        candidates_.push_back({face.plane, score(face.plane)});
  }
  for (Candidate& candidate : std::span(candidates_).first(count)) candidate.at_most = score(candidate.plane);
  if (portals) candidates_.erase(candidates_.begin(), candidates_.begin() + static_cast<std::ptrdiff_t>(count));
}

void PlaneChooser::fill_batches() {
  batches_.resize((list_.size() + Batch::size - 1) / Batch::size);
  // What is left over of the last batch stays a point, which no plane cuts.
  batches_.back() = {};
  for (std::size_t i = 0; i < list_.size(); ++i) {
    const Box& box = set_.faces[list_[i]].sheet.box;
    Batch& batch = batches_[i / Batch::size];
    const std::size_t lane = i % Batch::size;
    batch.low[0][lane] = static_cast<float>(box.min.x);
    batch.low[1][lane] = static_cast<float>(box.min.y);
    batch.low[2][lane] = static_cast<float>(box.min.z);
    batch.high[0][lane] = static_cast<float>(box.max.x);
    batch.high[1][lane] = static_cast<float>(box.max.y);
    batch.high[2][lane] = static_cast<float>(box.max.z);
  }
}

int PlaneChooser::count_cuts(PlaneId plane, int enough) const {
  const Divider& divider = planes_[plane];
  if (!divider.is_axial()) return count_slanted_cuts(plane, enough);
  const auto axis = static_cast<std::size_t>(divider.axis);
  const auto below = static_cast<float>(-divider.plane.d - on_epsilon);
  const auto above = static_cast<float>(-divider.plane.d + on_epsilon);
  int cuts = 0;
  for (const Batch& batch : batches_) {
    const Batch::Row &low = batch.low[axis], &high = batch.high[axis];
    for (std::size_t lane = 0; lane < Batch::size; ++lane) cuts += int{low[lane] < below} & int{high[lane] > above};
    if (cuts >= enough) break;
  }
  return cuts;
}

int PlaneChooser::count_slanted_cuts(PlaneId plane, int enough) const {
  const Divider& divider = planes_[plane];
  const auto x = static_cast<float>(divider.plane.normal.x), y = static_cast<float>(divider.plane.normal.y),
             z = static_cast<float>(divider.plane.normal.z), distance = static_cast<float>(-divider.plane.d);
  const auto near_x = x > 0 ? &Batch::low : &Batch::high, far_x = x > 0 ? &Batch::high : &Batch::low;
  const auto near_y = y > 0 ? &Batch::low : &Batch::high, far_y = y > 0 ? &Batch::high : &Batch::low;
  const auto near_z = z > 0 ? &Batch::low : &Batch::high, far_z = z > 0 ? &Batch::high : &Batch::low;
  // Less than the tolerance by more than floats can be out.
  const float below = distance - 0.04F, above = distance + 0.04F;
  int cuts = 0;
  for (std::size_t number = 0; number < batches_.size() && cuts < enough; ++number) {
    const Batch& batch = batches_[number];
    std::array<int, Batch::size> box_is_cut;
    int any = 0;
    for (std::size_t lane = 0; lane < Batch::size; ++lane) {
      const float low = x * (batch.*near_x)[0][lane] + y * (batch.*near_y)[1][lane] + z * (batch.*near_z)[2][lane];
      const float high = x * (batch.*far_x)[0][lane] + y * (batch.*far_y)[1][lane] + z * (batch.*far_z)[2][lane];
      any |= box_is_cut[lane] = int{low < below} & int{high > above};
    }
    for (std::size_t lane = 0; any != 0 && lane < Batch::size && cuts < enough; ++lane) {
      if (box_is_cut[lane] == 0) continue;
      const FaceSet::Face& face = set_.faces[list_[number * Batch::size + lane]];
      if (face.plane == plane) continue;
      const Extent extent = set_.cutter.extent(face.sheet, divider);
      cuts += int{std::min(extent.high, -extent.low) > on_epsilon};
    }
  }
  return cuts;
}

}  // namespace d3map::world
