#include "level/sight_of.hpp"

#include "sight/sight.hpp"

namespace d3map::level {

const sight::Sight* sight_of(const LevelState& level) {
  struct Shared {
    explicit Shared(const LevelState& of) : sight(of.shapes(), of.game(), of.spawns()) {}
    sight::Sight sight;
  };
  return level.fits(Detail::triangles) ? &level.shared<Shared>().sight : nullptr;
}

}  // namespace d3map::level
