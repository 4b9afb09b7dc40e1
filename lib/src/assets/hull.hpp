// Whether a model can serve as the shape of something that physics moves.
#pragma once

#include "assets/game.hpp"

namespace d3map::assets {

/// Errs toward `fit`: it counts only the faces, corners and edges that no merging of triangles can remove.
/// `unknown` if a material that decides is not declared, or if the model has no triangles to look at.
Hull judge_hull(const Model& model, const Game& game);

/// Whether the game builds collision from a model of this path.
bool has_collision_format(std::string_view path, Profile profile);

}  // namespace d3map::assets
