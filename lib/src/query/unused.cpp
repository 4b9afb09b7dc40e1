#include "query/unused.hpp"

#include <algorithm>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "scene/numbering.hpp"

namespace d3map::query {
namespace {

using Visit = game::Reach::Visit;

/// A model has no places, but one that is text spells out its materials.
base::TextPosition find_in_model(const assets::Game& game, const assets::GameFile& model, std::string_view material) {
  const bool is_text = base::ends_ignoring_case(model.path, ".ase") || base::ends_ignoring_case(model.path, ".obj") ||
                       base::ends_ignoring_case(model.path, ".md5mesh");
  const assets::TextFile* const text = is_text ? game.shared<game::MissionGraph>().text_of(model) : nullptr;
  if (text == nullptr) return {};
  std::string plain = base::to_lower(text->source.text());
  std::ranges::replace(plain, '\\', '/');
  const std::size_t found = plain.rfind(material);
  return found == std::string::npos ? base::TextPosition{} : text->source.position(text->source.text().data() + found);
}

class Chains {
 public:
  Chains(const LevelState& level, const game::MapEdges& map) : level_(level), map_(map) {}

  Table table{why_columns};

  void add_way_to(const Visit& end) {
    ++count_;
    std::vector<const Visit*> way;
    for (const Visit* visit = &end; visit != nullptr; visit = visit->from) way.push_back(visit);
    std::ranges::reverse(way);
    for (const Visit* visit : way) {
      if (visit->is_map()) continue;
      const bool has_thing = visit->thing.file != nullptr;
      const assets::NameKind kind = has_thing ? visit->thing.kind() : assets::NameKind::file;
      add_step(visit->from, visit->by, kind, has_thing ? visit->thing.name() : visit->location, visit->reason);
    }
  }

  /// `from` is null for a root, and `by` for what the game loads with a map.
  void add_step(const Visit* from, const assets::Reference* by, assets::NameKind kind, std::string_view name,
                std::string_view reason = {}) {
    base::TextPosition position;
    std::string note(from != nullptr && by == nullptr ? "the game loads it with this file" : reason);
    if (by != nullptr) {
      const base::SourceText* const source = from->edges->source;
      if (source != nullptr && source->contains(by->at)) position = source->position(by->at);
      if (source == nullptr && from->thing.declaration == nullptr)
        position = find_in_model(level_.game(), *from->thing.file, by->name);
      if (by->kind == assets::NameKind::prefix) note = "a name that starts so is put together here";
      if (from->is_map()) note = describe_holder(map_.holder_of(*by));
    }
    const auto number = [](std::size_t value) { return value == 0 ? Value() : Value(value); };
    table.rows.push_back({count_, to_string(kind), name, from != nullptr ? Value(from->location) : Value(),
                          number(position.line), number(position.column), note.empty() ? Value() : Value(note)});
  }

 private:
  static std::string describe_holder(const game::MapEdges::Holder& holder) {
    if (holder.key == nullptr) return scene::describe(holder.node);
    return base::in_quotes(holder.key->key) + " of " + scene::describe(holder.node);
  }

  const LevelState& level_;
  const game::MapEdges& map_;
  std::size_t count_ = 0;
};

}  // namespace

void add_level(game::Reach& reach, const LevelState& level) {
  reach.add_map(game::MapEdges::of_whole_map(level.all_spawns(), level.shapes()), {}, &level.files());
}

Unused list_unused(const game::Reach& reach, const assets::Game& game) {
  Unused unused{{unused_columns}};
  const auto add = [&](std::string_view kind, game::Thing thing, std::uint64_t bytes) {
    unused.table.rows.push_back({kind, thing.name(), thing.file->path, static_cast<std::int64_t>(bytes)});
    unused.bytes += bytes;
  };
  std::vector<game::Thing> things;
  for (const auto& [name, thing] : game.shared<game::MissionGraph>().things_of_mission())
    if (reach.is_judged(thing) && !reach.reaches(thing)) things.push_back(thing);
  std::ranges::stable_sort(things, {}, [](game::Thing thing) {
    return thing.declaration != nullptr ? thing.kind() : assets::NameKind::file;
  });
  for (const game::Thing thing : things) {
    const assets::Declared* const declared = thing.declaration;
    if (declared == nullptr) {
      add("file", thing, game.search_path().size_of(*thing.file));
    } else {
      const std::string_view body = declared->body->text;
      add(to_string(thing.kind()), thing,
          declared->at == nullptr ? 0 : static_cast<std::uint64_t>(body.data() + body.size() - declared->at));
    }
  }
  return unused;
}

Table explain_reach(const LevelState& level, std::string_view name) {
  const game::MapEdges map = game::MapEdges::of_whole_map(level.all_spawns(), level.shapes());
  game::Reach reach(level.game(), game::Depth::everything);
  reach.add_map(map, level.source().name, &level.files());
  reach.add_mission();

  std::string key = assets::file_key(name);
  if (key.starts_with("./")) key.erase(0, 2);
  const auto is_file = [&](const Visit& visit) {
    return assets::file_key(visit.location) == key ||
           (visit.thing.file != nullptr && assets::file_key(visit.thing.file->path) == key);
  };
  const auto has_name = [&](const Visit& visit) {
    if (visit.thing.file == nullptr) return false;
    const std::string own = assets::file_key(visit.thing.name());
    if (visit.thing.declaration != nullptr)
      return own == key || (key.ends_with(".prt") && own == base::canonical_name(key));
    return base::canonical_name(own) == key || base::canonical_name(own) == "dds/" + key;
  };
  Chains chains(level, map);
  if (const auto file = std::ranges::find_if(reach.visits(), is_file); file != reach.visits().end()) {
    chains.add_way_to(*file);
    return chains.table;
  }
  for (const Visit& visit : reach.visits())
    if (has_name(visit)) chains.add_way_to(visit);
  for (const Visit& visit : reach.visits()) {
    if (!chains.table.rows.empty()) break;
    if (visit.edges == nullptr) continue;
    const auto& references = visit.edges->references;
    const auto found = std::ranges::find_if(
        references, [&](const assets::Reference& each) { return assets::file_key(each.name) == key; });
    if (found == references.end()) continue;
    chains.add_way_to(visit);
    chains.add_step(&visit, &*found, found->kind, found->name);
  }
  return chains.table;
}

}  // namespace d3map::query
