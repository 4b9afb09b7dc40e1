#include "query/loose_ends.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "query/other_files.hpp"
#include "scene/storage.hpp"

namespace d3map::query {
namespace {

bool shows_its_primitives(Entity entity) {
  return entity.child_count() > 0 && !entity.name().empty() &&
         base::same_ignoring_case(entity.value("model"), entity.name());
}

std::string called(Entity entity) {
  return entity.name().empty() ? fmt::format("entity {}", entity.index()) : base::in_quotes(entity.name());
}

}  // namespace

/// Only the first few are put into words.
class LooseEnds::Warnings {
 public:
  void add(base::FunctionRef<std::string()> text) {
    if (constexpr std::size_t most = 20; ++count_ <= most) texts_.push_back(text());
  }

  std::vector<std::string> take() {
    if (count_ > texts_.size()) texts_.push_back(fmt::format("and {} more such warnings", count_ - texts_.size()));
    return std::move(texts_);
  }

 private:
  std::vector<std::string> texts_;
  std::size_t count_ = 0;
};

LooseEnds::LooseEnds(const LevelState& level, const OtherFiles& other_files)
    : map_(level.map()), links_(level.link_graph()), other_files_(other_files) {
  std::unordered_set<const assets::ClassDef*> seen;
  for (const game::Spawn& spawn : level.spawns()) {
    if (const std::string_view name = spawn.entity.name(); !name.empty())
      entities_.push_back({spawn.entity, name, shows_its_primitives(spawn.entity)});
    if (spawn.def == nullptr) continue;
    for (const assets::ClassDef* def : spawn.def->lineage())
      if (const assets::GameFile* file = seen.insert(def).second ? level.game().file(def->file) : nullptr)
        if (file->in_mission) own_classes_.push_back(def);
  }
}

/// Such a key is no link that we know of, but a mission's script or a newer game may read it as one.
void LooseEnds::add_keys_holding(std::string_view old_name, Warnings& warnings) const {
  const std::string head = std::string(old_name) + "_head";
  const bool head_is_attached = !map_.entity_named(head);
  for (const Entity entity : map_.entities())
    for (const KeyValue& pair : entity.keys())
      if ((pair.value == old_name || (head_is_attached && pair.value == head)) &&
          !base::same_ignoring_case(pair.key, "classname"))
        warnings.add([&] {
          return fmt::format("the key {} of {} is still {}: change it too if it means this entity",
                             base::in_quotes(pair.key), called(entity), base::in_quotes(pair.value));
        });
}

void LooseEnds::add_for_map(Warnings& warnings) const {
  std::vector<bool> gone(scene::id_limit(map_));
  for (const Before& before : entities_) {
    const Entity entity = before.entity;
    gone[entity.id()] = !entity.exists() || entity.name().empty();
    if (!entity.exists()) continue;
    if (!gone[entity.id()] && entity.name() != before.name) add_keys_holding(before.name, warnings);
    if (before.shown && entity.child_count() > 0 && !shows_its_primitives(entity))
      warnings.add([&] {
        return fmt::format("the game will not show the primitives of {}, as its model is no longer its name",
                           called(entity));
      });
  }
  for (const game::Edge& link : links_.all())
    if (link.from.exists() && link.to && gone[link.to->id()])
      warnings.add([&] {
        return fmt::format("the key {} of {} names {}, which is gone", base::in_quotes(link.key.key), called(link.from),
                           base::in_quotes(link.name));
      });
}

std::vector<std::string> LooseEnds::in_prefab() const {
  Warnings warnings;
  add_for_map(warnings);
  return warnings.take();
}

std::vector<std::string> LooseEnds::in_level(const std::vector<std::string>& first) const {
  Warnings warnings;
  for (const std::string& warning : first) warnings.add([&] { return warning; });
  std::unordered_set<std::string_view> lost;
  for (const Before& before : entities_) {
    if (map_.entity_named(before.name) || !lost.insert(before.name).second) continue;
    if (before.entity.exists() && !before.entity.name().empty()) {
      if (before.shown)
        warnings.add([&] {
          return fmt::format("run dmap again, or the game will not find the primitives of {}", called(before.entity));
        });
      continue;
    }
    for (const std::string& place : other_files_.places_naming(before.name))
      warnings.add([&] { return fmt::format("{} names {}, which is gone", place, base::in_quotes(before.name)); });
  }
  for (const assets::ClassDef* def : own_classes_)
    for (const auto& pair : def->keys)
      if (lost.contains(pair.second) && game::may_be_link(pair.first))
        warnings.add([&] {
          return fmt::format("the key {} of the class {} in {} still names {}", base::in_quotes(pair.first),
                             base::in_quotes(def->name), def->file, base::in_quotes(pair.second));
        });
  add_for_map(warnings);
  return warnings.take();
}

}  // namespace d3map::query
