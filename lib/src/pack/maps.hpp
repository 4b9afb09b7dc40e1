// Which maps a release holds.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "pack/contents.hpp"

namespace d3map::pack {

/// The packed `.map` files below `maps/`.
std::vector<const Item*> maps_in(const Contents& contents);
/// Leaves out the map, and the files beside it that have its name.
void leave_out_map(const Item& map, const std::string& reason, Contents& contents);

/// Hands out the maps that belong to the release. That is all of them, unless `only_started` is set and the mission
/// says which maps the game starts. Then another map belongs only if one of those, a script or a GUI names it.
class MapQueue {
 public:
  MapQueue(const Contents& contents, bool only_started);

  bool empty() const { return chosen_.empty(); }
  /// Null after the last.
  const Item* next() { return next_ < chosen_.size() ? chosen_[next_++] : nullptr; }
  /// Adds the maps that this one leads on to.
  void follow(const Map& map);
  /// Those that nothing has named.
  const std::vector<const Item*>& rest() const { return rest_; }

 private:
  void choose_those_in(std::string_view text);

  std::vector<const Item*> chosen_;
  std::vector<const Item*> rest_;
  std::size_t next_ = 0;
};

}  // namespace d3map::pack
