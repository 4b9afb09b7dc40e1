// DarkRadiant's `.darkradiant` side file. It knows nodes by position alone, so it must follow every structural edit.
//
// A side file always describes the map as it was read. The functions here may be given that map after any edits.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source_text.hpp"
#include "d3map/map.hpp"
#include "format/editor_data.hpp"

namespace d3map::format {

/// A side file as it is written. The views are into `source`.
struct Sidecar {
  struct LayerEntry {
    std::string_view text;
    std::vector<EditorId> layers;
  };
  /// One node's place in groups or in a set.
  struct Reference {
    /// All that goes when the node does.
    std::string_view text;
    /// From `(` to `)`.
    std::string_view numbers;
    EditorId entity = 0;
    /// Counted over the whole map.
    std::optional<EditorId> primitive;
    std::vector<EditorId> groups;
    std::optional<EditorId> set;
  };

  struct Block {
    std::string_view name;
    /// From its name to its `}`.
    std::string_view text;
  };

  std::shared_ptr<const base::SourceText> source;
  /// Unknown ones too, in the order of the text.
  std::vector<Block> blocks;
  /// Without `nodes`: see editor_data().
  EditorData names;
  /// One for each node in file order.
  std::vector<LayerEntry> layer_entries;
  /// In the order of the text.
  std::vector<Reference> references;
};

inline constexpr std::string_view sidecar_extension = ".darkradiant";

/// Beside the map, in any letter case. DarkRadiant may know a linked map by either name, so for a link without one,
/// beside its target.
std::filesystem::path sidecar_path(const std::filesystem::path& map_file);

/// `path` only names the file in errors.
Result<Sidecar> parse_sidecar(std::string_view bytes, std::string path = {});
/// Nothing if the map has no side file. Only a `.map` has one.
Result<std::optional<Sidecar>> read_sidecar(const std::filesystem::path& map_file);

/// With each node's layers, groups and sets, as DarkRadiant assigns them.
EditorData editor_data(const Sidecar& sidecar, const Map& map);
/// The same from wherever the map keeps them: within a `.mapx` or JSON map, else in the side file of `map_file`.
/// Nothing if it has none.
Result<std::optional<EditorData>> read_editor_data(const Map& map, const std::filesystem::path& map_file);

/// The first sign that the side file was saved for another state of the map, located in the side file.
std::optional<Error> misfit(const Sidecar& sidecar, const Map& map);

/// Whether an entity or a primitive has been added, removed, reordered or reparented since the map was read.
bool is_restructured(const Map& map);

/// The bytes that give each node of the edited map what it had. Lines that need no change stay as they are.
/// A new entity is in layer 0, and a new primitive in its entity's layers.
std::string remapped(const Sidecar& sidecar, const Map& map);

/// A whole side file for the map as it is now.
std::string sidecar_text(const EditorData& data, const Map& map);

}  // namespace d3map::format
