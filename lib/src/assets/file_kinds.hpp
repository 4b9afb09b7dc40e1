// What the engine loads a file as, which it decides by the extension alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "d3map/profile.hpp"

namespace d3map::assets {

bool is_model_path(std::string_view path, Profile profile);
bool is_image_path(std::string_view path);
bool is_sample_path(std::string_view path);
/// The Dark Mod wants these without compression, and rewrites a pk4 that has them otherwise.
bool is_stored_in_pk4(std::string_view path);
/// The other files that a mission can name or replace: scripts, GUIs, animations, videos and the like.
bool is_named_by_path(std::string_view path);

/// The paths that the engine tries for an image or a sound sample, the preferred one first.
std::vector<std::string> image_paths(std::string_view image, Profile profile);
std::vector<std::string> sample_paths(std::string_view sample);

}  // namespace d3map::assets
