// All that d3convert does to one map.
#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "export/map_conversion.hpp"
#include "export/mesh_model.hpp"
#include "export/output.hpp"
#include "export/replacements.hpp"

namespace d3map::exporting {

enum class Target { doom3, quake4, bfg, valve, quake3, mapx, json, gltf, glb, obj };

/// By Target.
inline constexpr std::array<std::string_view, 10> target_names{"doom3", "quake4", "bfg",  "valve", "quake3",
                                                               "mapx",  "json",   "gltf", "glb",   "obj"};
std::optional<Target> target_named(std::string_view name);
constexpr bool is_mesh(Target target) { return target >= Target::gltf; }
/// The name that a converted file takes. A prefab stays one where the target has prefabs.
std::filesystem::path renamed_for(Target target, std::filesystem::path path);

/// Without any of these the output is the input, byte for byte.
struct Conversion {
  std::optional<Target> target;
  bool normalize = false;
  PrintOptions printing;
  Replacements materials;
  Replacements classnames;
  Transform motion;
  ToolMaterials tool_materials = ToolMaterials::left_out;
  bool textures = false;
};

struct SidecarFile {
  std::string path;
  base::Bytes bytes;
};

struct Converted {
  Output output;
  std::vector<Remark> remarks;
};

/// `file_name` is the output's, without a folder; empty for a stream, which has no files beside it. Uses up the map.
/// A conversion that fails has given the sink nothing.
Result<Converted> convert(Map map, const assets::Game& game, const std::optional<SidecarFile>& sidecar,
                          const Conversion& conversion, const std::filesystem::path& file_name, Sink sink = {});

}  // namespace d3map::exporting
