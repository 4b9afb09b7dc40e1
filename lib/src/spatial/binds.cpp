#include "spatial/binds.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "scene/placement.hpp"

namespace d3map::spatial {
namespace {

std::string_view bind_of(const game::Spawn& spawn) {
  const std::string_view name = spawn.value("bind");
  return name.empty() || scene::is_worldspawn(spawn.entity) ? std::string_view() : name;
}

}  // namespace

Binds::Binds(Node root, const game::Classes& classes) : root_(root), classes_(&classes) {
  std::vector<game::Spawn> all;
  for (const Entity entity : Children<Entity>(root))
    if (const std::string_view name = bind_of(all.emplace_back(classes.spawn(entity))); !name.empty())
      wanted_names_.insert(name);

  std::unordered_map<std::string_view, Entity> named;
  for (const game::Spawn& spawn : all) {
    const Entity entity = spawn.entity;
    const bool wanted = wanted_names_.contains(entity.name());
    if (wanted) named.emplace(entity.name(), entity);
    if (!wanted && bind_of(spawn).empty()) continue;
    index_.emplace(entity.id(), links_.size());
    links_.push_back({.entity = entity,
                      .orientated = spawn.flag("bindOrientated", true),
                      .name = entity.name(),
                      .bind = bind_of(spawn)});
  }
  for (Link& each : links_)
    if (const auto master = named.find(each.bind); master != named.end()) each.master = master->second;
  break_cycles_and_count_depths();
  for (const Link& each : links_)
    if (each.master) link(*each.master).followers.push_back(each.entity);
}

void Binds::break_cycles_and_count_depths() {
  enum class Mark { unseen, on_chain, done };
  std::vector<Mark> marks(links_.size(), Mark::unseen);
  std::vector<std::size_t> chain;
  for (std::size_t first = 0; first < links_.size(); ++first) {
    std::optional<std::size_t> next = first;
    for (chain.clear(); next && marks[*next] == Mark::unseen;) {
      marks[*next] = Mark::on_chain;
      chain.push_back(*next);
      const std::optional<Entity> master = links_[*next].master;
      next = master ? std::optional(index_.at(master->id())) : std::nullopt;
    }
    if (next && marks[*next] == Mark::on_chain) {
      std::vector<Entity>& cycle = cycles_.emplace_back();
      for (auto member = std::ranges::find(chain, *next); member != chain.end(); ++member) {
        cycle.push_back(links_[*member].entity);
        links_[*member].master.reset();
      }
    }
    for (; !chain.empty(); chain.pop_back()) {
      Link& each = links_[chain.back()];
      each.depth = each.master ? link(*each.master).depth + 1 : 0;
      marks[chain.back()] = Mark::done;
    }
  }
}

const Binds::Link* Binds::find(Entity entity) const {
  const auto found = index_.find(entity.id());
  return found != index_.end() && links_[found->second].entity == entity ? &links_[found->second] : nullptr;
}

bool Binds::holds_for(Entity entity) const {
  const Link* known = find(entity);
  if (entity.parent() != root_) return known == nullptr;
  const game::Spawn spawn = classes_->spawn(entity);
  if (known == nullptr) return bind_of(spawn).empty() && !wanted_names_.contains(entity.name());
  return known->name == entity.name() && known->bind == bind_of(spawn) &&
         known->orientated == spawn.flag("bindOrientated", true);
}

Transform inherited_motion(const Transform& rest, const Transform& now, bool orientated) {
  // A master that is scaled flat has no turn to pass on.
  if (!orientated || now.axes == rest.axes || !std::isnormal(glm::determinant(rest.axes)))
    return {.origin = now.origin - rest.origin};
  return now * rest.inverse();
}

}  // namespace d3map::spatial
