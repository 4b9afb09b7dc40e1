// The most game data that d3map reads, far above any real game.
#pragma once

#include <cstddef>

namespace d3map::limits {

/// One file of a game, unpacked.
inline constexpr std::size_t asset_bytes = std::size_t{128} << 20;
/// All declaration files together, which stay in memory.
inline constexpr std::size_t declaration_bytes = std::size_t{256} << 20;
/// In all of those files. A declaration or a word takes far more memory than its text need have.
inline constexpr std::size_t declarations = 250'000;
inline constexpr std::size_t declaration_words = 8'000'000;
/// The engine's own. Each declaration has a copy of its file's path.
inline constexpr std::size_t declaration_path = 255;
inline constexpr std::size_t ancestors = 256;
/// Of a class and all its ancestors, `inherit` keys included.
inline constexpr std::size_t class_keys = 8192;
/// Vertices, texture coordinates, faces and weights, together.
inline constexpr std::size_t model_elements = 4'000'000;
inline constexpr std::size_t model_triangles = 1'000'000;
/// The meshes of all models that maps have asked for, which stay in memory.
inline constexpr std::size_t loaded_model_bytes = std::size_t{2} << 30;
/// Objects, materials and joints, together.
inline constexpr std::size_t model_parts = 16'384;
inline constexpr std::size_t catalog_objects = 1'000'000;
inline constexpr std::size_t catalog_values = 8'000'000;
inline constexpr std::size_t catalog_nesting = 32;
inline constexpr std::size_t folder_depth = 32;
/// How many symbolic links are followed to one folder.
inline constexpr std::size_t links_to_a_folder = 16;
inline constexpr std::size_t warnings_per_file = 20;
inline constexpr std::size_t weights_per_vertex = 256;

}  // namespace d3map::limits
