// All that d3convert does to one map.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>

#include "convert/map_conversion.hpp"
#include "convert/replacements.hpp"
#include "d3map/convert.hpp"
#include "format/output.hpp"
#include "level/sources.hpp"
#include "mesh/mesh_model.hpp"

namespace d3map::mesh {
class ImageStore;
}

namespace d3map::convert {

/// By Target.
inline constexpr std::array<std::string_view, 11> target_names{"doom3", "quake4", "bfg", "valve", "quake3",     "mapx",
                                                               "json",  "gltf",   "glb", "obj",   "trenchbroom"};
std::optional<Target> target_named(std::string_view name);
constexpr bool is_mesh(Target target) { return target >= Target::gltf && target <= Target::obj; }
constexpr bool is_dialect(Target target) { return target < Target::mapx || target == Target::trenchbroom; }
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
  mesh::ToolMaterials tool_materials = mesh::ToolMaterials::left_out;
  bool textures = false;
  /// From the output's folder, for images that maps share. Empty if each output is to have its own.
  std::filesystem::path texture_folder;
  /// For all maps of a batch. Without one, each conversion has its own.
  std::shared_ptr<mesh::ImageStore> images;
  bool collision = false;
  bool visible_only = false;
  bool lifts_decals = false;
};

struct Converted {
  format::Output output;
  std::vector<format::Remark> remarks;
};

/// `file_name` is the output's, without a folder; empty for a stream, which has no files beside it. Uses up the map.
/// A conversion that fails has given the sink nothing.
Result<Converted> convert(Map map, const assets::Game& game, const std::optional<level::SideFile>& sidecar,
                          const Conversion& conversion, const std::filesystem::path& file_name, format::Sink sink = {});

}  // namespace d3map::convert
