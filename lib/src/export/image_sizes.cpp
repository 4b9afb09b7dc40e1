#include "export/image_sizes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "geometry/texture_projection.hpp"

namespace d3map::exporting {

Vec2 ImageSizes::of(Face face) {
  std::call_once(allocated_, [&] { entries_.resize(shapes_.materials().size()); });
  Entry& entry = entries_[shapes_.materials(face.brush())[face.index()]];
  std::call_once(entry.looked_up, [&] {
    const std::optional<assets::ImageSize> size = game_.editor_image_size(face.material());
    entry.assumed = !size;
    entry.size = size ? Vec2(size->width, size->height) : stand_in_.value_or(geometry::fallback_image_size);
  });
  return entry.size;
}

void ImageSizes::report(Remarks& remarks) const {
  std::vector<std::string_view> assumed;
  for (std::size_t id = 0; id < entries_.size(); ++id)
    if (entries_[id].assumed) assumed.push_back(shapes_.materials()[id]);
  if (assumed.empty()) return;
  const Vec2 size = stand_in_.value_or(geometry::fallback_image_size);
  // Nobody sees the alignment of caulk and its like.
  const auto hidden =
      std::ranges::stable_partition(assumed, [&](std::string_view name) { return game_.material(name).drawn; });
  const bool harmless = stand_in_ || hidden.size() == assumed.size();
  remarks.add(harmless ? Weight::note : Weight::loss,
              fmt::format("materials whose image was not found and is assumed to be {}x{}: {} ({}){}", size.x, size.y,
                          assumed.size(), some_of(assumed),
                          harmless ? "" : "; give --game, --catalog or --texture-size to keep their alignment"));
}

}  // namespace d3map::exporting
