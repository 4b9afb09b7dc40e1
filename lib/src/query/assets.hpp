#pragma once

#include "query/tables.hpp"

namespace d3map::query {

inline const std::vector<std::string> asset_columns{"kind", "name", "uses", "file"};

/// The classes, materials, models, skins and sounds that the nodes name, with the materials on their models,
/// and what the mission's own files name on the way from there: images, samples, GUIs and the like.
/// `file` is the one that holds the asset, and is nil if the game data does not have it.
Table list_assets(const Selection& selection);

}  // namespace d3map::query
