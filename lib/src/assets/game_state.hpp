// The inside of a Game, shared by the files that implement it.
#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "assets/declaration_index.hpp"
#include "assets/game.hpp"
#include "assets/search_path.hpp"
#include "base/function_ref.hpp"
#include "base/lazy.hpp"
#include "base/text.hpp"

namespace d3map::assets {

struct Game::State {
  GameSources sources;
  base::Lazy<SearchPath> lazy_search_path;
  base::Lazy<DeclarationIndex> lazy_index;
  base::Lazy<std::string> shortfall;
  base::Lazy<std::string> options_to_be_whole;
  base::Lazy<std::vector<Error>> warnings;
  std::array<base::Lazy<std::vector<std::string>>, static_cast<std::size_t>(AssetKind::particle) + 1> names;
  base::LazyByName<EntityClass> classes;
  base::LazyByName<Material> undeclared_materials;
  /// By skin: what each material becomes.
  base::LazyByName<std::unordered_map<std::string_view, std::string_view>> replacements;
  base::LazyByName<Model> model_files;
  base::LazyByName<Model> model_defs;
  std::atomic<std::size_t> model_bytes = 0;
  base::LazyByName<std::optional<ImageSize>> image_sizes;
  /// By the name of the type. Last, so that what it holds may refer to the rest until it is destroyed.
  base::LazyByName<std::shared_ptr<const void>> shared;

  const SearchPath& search_path() {
    return lazy_search_path.get([&] { return SearchPath(sources); });
  }
  const DeclarationIndex& index() {
    return lazy_index.get([&] { return DeclarationIndex(search_path(), sources.catalog.get(), sources.profile); });
  }
  template <typename T>
  const T* declared(std::string_view name) {
    return index().table<T>().find(base::canonical_name(name));
  }

  std::string find_shortfall();
  /// Counts the model against the limit on memory. Past that it gives an empty one, and does not call `make`.
  Model keep_model(const std::string& name, base::FunctionRef<Model()> make);
  /// These read the file on every call, or look it up in the catalog.
  Model load_model(const GameFile& file);
  std::optional<ImageSize> load_image_size(const GameFile& file);
};

}  // namespace d3map::assets
