#include "common/workspace.hpp"

#include <fmt/core.h>

#include "spatial/scene_state.hpp"

namespace d3map::tools {

Scene LoadedMap::scene() const { return spatial::Access::scene(map(), game.get()); }

Result<LoadedMap> Workspace::load_leniently(const Input& input) const {
  Result<base::Bytes> bytes = input.read();
  if (!bytes) return bytes.error();
  LoadedMap loaded{format::read_leniently(std::move(*bytes), input.name)};

  std::string reason = loaded.reading.profile_reason;
  if (options_.profile) {
    loaded.map().set_profile(*options_.profile);
    reason = "--profile";
  }
  loaded.details.push_back(fmt::format("{}: profile {}, {}", input.name, to_string(loaded.map().profile()),
                                       reason.empty() ? "as nothing points to another" : "from " + reason));
  return loaded;
}

Result<LoadedMap> Workspace::load(const Input& input) const {
  Result<LoadedMap> loaded = load_leniently(input);
  if (loaded && !loaded->reading.errors.empty()) return loaded->reading.errors.front();
  return loaded;
}

}  // namespace d3map::tools
