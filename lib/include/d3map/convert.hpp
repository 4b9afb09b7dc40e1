// Writing a level in another dialect, as JSON, or as a mesh.
#pragma once

#include "d3map/level.hpp"

namespace d3map {

enum class Target { doom3, quake4, bfg, valve, quake3, mapx, json, gltf, glb, obj, trenchbroom };

struct ConvertOptions {
  Target target = Target::doom3;
  /// In pixels, for images that the game does not have.
  std::optional<Vec2> texture_size;
  /// For meshes: whether to bring the images along.
  bool textures = false;
  /// Whether to write nothing if there would be a loss.
  bool strict = false;
};

struct ConvertReport {
  /// What the target cannot hold, and what was assumed or added. Each has the first place that it concerns.
  std::vector<Error> losses;
  std::vector<Error> notes;
  /// The output and the files that go with it. Empty if `strict` kept them from being written.
  std::vector<std::filesystem::path> files;
};

/// Uses up the level, and refuses an output as Project::check_output() does.
D3MAP_API Result<ConvertReport> convert_level(Level level, const std::filesystem::path& output,
                                              const ConvertOptions& options);

}  // namespace d3map
