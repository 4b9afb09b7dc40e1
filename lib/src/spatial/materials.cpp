#include "spatial/materials.hpp"

#include "scene/placement.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::spatial {

Materials::Materials(const Scene& scene) : game_(Access::state(scene).appearance().game()) {
  if (game_ == nullptr) game_ = &stand_in_.emplace(scene::profile_of(Access::state(scene).root()));
}

}  // namespace d3map::spatial
