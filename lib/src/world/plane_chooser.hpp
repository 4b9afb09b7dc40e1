#pragma once

#include <array>
#include <span>
#include <vector>

#include "world/budget.hpp"
#include "world/face_set.hpp"

namespace d3map::world {

/// Picks a node's plane as dmap does: the first with the best score, which is the faces on it, less the faces that it
/// cuts, plus 1 if it is axial. Portals go before all others.
class PlaneChooser {
 public:
  PlaneChooser(const PlaneTable& planes, const FaceSet& set, Budget::Tab& tab)
      : planes_(planes), set_(set), tab_(tab), facing_(planes.size()) {}

  /// The list must not be empty.
  PlaneId choose(std::span<const FaceIndex> list);

 private:
  struct Candidate {
    PlaneId plane;
    /// Its score if it cuts nothing.
    int at_most;
  };
  /// The boxes of some faces, laid out so that compilers test them all at once.
  struct Batch {
    static constexpr std::size_t size = 8;
    using Row = std::array<float, size>;
    std::array<Row, 3> low;
    std::array<Row, 3> high;
  };

  void list_candidates();
  void fill_batches();
  /// These stop counting at `enough`.
  int count_cuts(PlaneId plane, int enough) const;
  int count_slanted_cuts(PlaneId plane, int enough) const;

  const PlaneTable& planes_;
  const FaceSet& set_;
  Budget::Tab& tab_;
  std::span<const FaceIndex> list_;
  std::vector<int> facing_;  // by plane; zero between calls
  std::vector<Candidate> candidates_;
  std::vector<Batch> batches_;
};

}  // namespace d3map::world
