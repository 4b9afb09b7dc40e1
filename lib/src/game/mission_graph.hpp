// The one graph of references between the declarations and files of a mission. Reach walks it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "assets/declaration_index.hpp"
#include "assets/reference.hpp"
#include "assets/text_file.hpp"
#include "base/lazy.hpp"

namespace d3map::game {

using assets::NameKind;
using assets::Reference;

/// A node of the graph: a declaration, or else a whole file.
struct Thing {
  const assets::GameFile* file = nullptr;
  const assets::Declared* declaration = nullptr;

  NameKind kind() const;
  /// A declaration's canonical name, or a file's game path.
  std::string_view name() const { return declaration != nullptr ? declaration->name : file->path; }
  const void* identity() const { return declaration != nullptr ? static_cast<const void*>(declaration) : file; }
};

/// What a thing names, and what is wrong with it.
struct Edges : assets::Notes {
  /// The text that the references point into. Null for a binary file and for what a catalog tells.
  const base::SourceText* source = nullptr;
};

enum class Depth {
  /// Through the mission's own files, along what the game is likely to load. This is quick, and what lint reports on.
  mission,
  /// Through the base game too, and along all that the game might load. Only what this misses is safe to delete.
  everything,
};

enum class Presence { found, missing, unknown };

/// For Game::shared(). Each part is read when it is first asked for, and any thread may ask.
class MissionGraph {
 public:
  explicit MissionGraph(const assets::Game& game) : game_(game) {}

  const Edges& edges_of(Thing thing) const;
  /// All that the reference may lead to. `from` is the file that holds it, or null.
  std::vector<Thing> resolve(const Reference& reference, const assets::GameFile* from, Depth depth) const;
  /// `unknown` if only the absent game, or a newer catalog, could tell. Functions are left to the map's scripts.
  Presence presence_of(const Reference& reference, const assets::GameFile* from) const;

  /// Null if it cannot be read.
  const assets::TextFile* text_of(const assets::GameFile& file) const;
  /// The mission's declarations that the engine uses, and its files, sorted by name in lower case.
  const std::vector<std::pair<std::string, Thing>>& things_of_mission() const;
  /// The mission's files below a top folder such as "maps".
  std::vector<const assets::GameFile*> files_below(std::string_view top_folder) const;
  /// The mission's `.map` files.
  std::vector<const assets::GameFile*> maps() const;

 private:
  Edges read_declaration(const assets::Declared& declared) const;
  Edges read_file(const assets::GameFile& file) const;
  bool is_declared_in_mission(const std::string& canonical) const;

  const assets::Game& game_;
  mutable base::LazyByName<Edges> edges_;
  mutable base::LazyByName<std::unique_ptr<const assets::TextFile>> texts_;
  mutable base::Lazy<std::vector<std::pair<std::string, Thing>>> things_;
  mutable base::Lazy<std::unordered_set<std::string_view>> declared_names_;
};

/// Nothing for a kind that is never declared.
std::optional<assets::DeclarationType> declaration_type_of(NameKind kind);

}  // namespace d3map::game
