#include "mesh/image_sizes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "geometry/texture_projection.hpp"

namespace d3map::mesh {

Vec2 ImageSizes::assumed_size() const { return stand_in_.value_or(geometry::fallback_image_size); }

Vec2 ImageSizes::of(std::string_view material) {
  auto& recent = recent_[std::hash<std::string_view>()(material) % recent_.size()];
  const Sizes::value_type* entry = recent;
  if (entry == nullptr || entry->first != material) {
    const std::optional<assets::ImageSize> size = game_.editor_image_size(material);
    const std::lock_guard lock(mutex_);
    recent = entry = &*sizes_.try_emplace(material, size).first;
  }
  return entry->second ? Vec2(entry->second->width, entry->second->height) : assumed_size();
}

void ImageSizes::report(format::Remarks& remarks) const {
  std::vector<std::string_view> assumed;
  for (const auto& [material, size] : sizes_)
    if (!size) assumed.push_back(material);
  if (assumed.empty()) return;
  const Vec2 size = assumed_size();
  // Nobody sees the alignment of caulk and its like.
  const auto first_hidden = std::stable_partition(assumed.begin(), assumed.end(),
                                                  [&](std::string_view name) { return game_.material(name).drawn; });
  const bool harmless = stand_in_ || first_hidden == assumed.begin();
  remarks.add(harmless ? format::Weight::note : format::Weight::loss,
              fmt::format("materials whose image was not found and is assumed to be {}x{}: {} ({}){}", size.x, size.y,
                          assumed.size(), format::some_of(assumed),
                          harmless ? "" : "; give --game, --catalog or --texture-size to keep their alignment"));
}

}  // namespace d3map::mesh
