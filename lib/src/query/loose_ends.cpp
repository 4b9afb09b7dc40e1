#include "query/loose_ends.hpp"

#include <fmt/format.h>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "game/names.hpp"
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

LooseEnds::LooseEnds(const LevelState& level) : map_(level.map()), links_(level.link_graph()) {
  const auto& names = level.names();
  for (const Entity entity : level.map().entities())
    if (const std::string_view name = entity.name(); !name.empty())
      entities_.push_back({entity, name, shows_its_primitives(entity), names.is_in_script(name)});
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

std::vector<std::string> LooseEnds::in_level() const {
  Warnings warnings;
  for (const Before& before : entities_)
    if (before.in_script && !map_.entity_named(before.name))
      warnings.add(
          [&] { return fmt::format("the map's script names {}, which is gone", base::in_quotes(before.name)); });
  add_for_map(warnings);
  return warnings.take();
}

}  // namespace d3map::query
