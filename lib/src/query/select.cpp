#include "query/select.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"
#include "game/link_graph.hpp"
#include "query/facts.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"
#include "scene/typed_text.hpp"

namespace d3map::query {
namespace {

using Patterns = std::vector<std::string>;

bool matches_any(std::string_view text, const Patterns& patterns) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) { return base::matches_glob(text, pattern); });
}

bool any_matches(const std::vector<std::string_view>& texts, const Patterns& patterns) {
  return std::ranges::any_of(texts, [&](std::string_view text) { return matches_any(text, patterns); });
}

std::optional<std::size_t> index_in(std::string_view text) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(index) : std::nullopt;
}

double distance_between(const Box& a, const Box& b) {
  return glm::length(glm::max(glm::max(a.min - b.max, b.min - a.max), 0.0));
}

/// Tests each entity once, and passes over the primitives of those that fail.
class Selector final : public Walker {
 public:
  Selector(const LevelState& level, const Query& query) : level_(level), query_(query) {}

  Result<std::vector<Node>> run() {
    add_entity_tests();
    for (const auto add :
         {&Selector::add_conditions, &Selector::add_layer_test, &Selector::add_area_test, &Selector::add_place_tests})
      if (const Status added = (this->*add)(); !added) return added.error();

    if (const std::optional<std::string> address = query_.children_of ? query_.children_of : query_.siblings_of) {
      const Result<Node> node = find_node(level_.map(), *address);
      if (!node) return node.error();
      parent_ = query_.children_of ? *node : node->parent();
      excluded_.push_back(*node);
      if (!parent_) return found_;
    }
    level_.map().walk(*this);
    return std::move(found_);
  }

  bool pre(const Path& path) override {
    const Node node = path.top();
    if (path.size() == 1) return true;
    const auto passes = [&](const Test& test) { return test(node); };
    if (path.size() == 2 && !std::ranges::all_of(entity_tests_, passes)) return false;
    if (!is_on_level(path)) return !parent_ || node == parent_;
    if (std::ranges::count(excluded_, node) == 0 && std::ranges::all_of(node_tests_, passes)) found_.push_back(node);
    return false;
  }

 private:
  using Test = std::function<bool(Node)>;

  bool is_on_level(const Path& path) const {
    if (parent_) return path.parent() == parent_;
    switch (query_.level) {
      case NodeLevel::entity: return path.size() == 2;
      case NodeLevel::primitive: return path.size() == 3;
      case NodeLevel::brush: return path.top().kind() == NodeKind::brush;
      case NodeLevel::patch: return path.top().kind() == NodeKind::patch;
      case NodeLevel::any: break;
    }
    return path.size() == 3 || !scene::is_worldspawn(*path.top().as<Entity>());
  }

  void add_entity_tests() {
    const auto add = [&](const Patterns& patterns, auto test) {
      if (!patterns.empty())
        entity_tests_.emplace_back([&patterns, test](Node node) { return test(*node.as<Entity>(), patterns); });
    };
    add(query_.classes, [](Entity entity, const Patterns& wanted) { return matches_any(entity.classname(), wanted); });
    add(query_.names, [](Entity entity, const Patterns& wanted) {
      return !entity.name().empty() && matches_any(entity.name(), wanted);
    });
    add(query_.ancestors, [this](Entity entity, const Patterns& wanted) {
      return std::ranges::any_of(wanted, [&](const std::string& name) { return level_.spawn(entity).inherits(name); });
    });
    add(query_.linked_to, [this](Entity entity, const Patterns& wanted) {
      return std::ranges::any_of(level_.link_graph().from(entity),
                                 [&](const game::Edge& link) { return matches_any(link.name, wanted); });
    });
    if (query_.linked_from.empty()) return;
    std::vector<bool> reached(scene::id_limit(level_.map()));
    for (const game::Edge& link : level_.link_graph().all())
      if (link.to && matches_any(level_.spawn(link.from).name, query_.linked_from)) reached[link.to->id()] = true;
    entity_tests_.emplace_back([reached = std::move(reached)](Node node) { return reached[node.id()]; });
  }

  Status add_conditions() {
    for (const Condition& condition : query_.conditions) {
      if (Status usable = condition.field().check(level_); !usable) return usable;
      (condition.field().key() ? entity_tests_ : node_tests_).emplace_back([this, &condition](Node node) {
        return condition.holds(level_, node, query_.keys);
      });
    }
    if (!query_.materials.empty())
      node_tests_.emplace_back([this](Node node) { return any_matches(materials_of(node), query_.materials); });
    return success;
  }

  Status add_layer_test() {
    if (query_.layers.empty()) return success;
    const auto& layers = level_.shared<Layers>();
    if (!layers.status()) return layers.status();
    std::vector<std::string_view> names;
    for (const format::Layer& layer : layers.all()) names.emplace_back(layer.name);
    for (const std::string& pattern : query_.layers)
      if (!any_matches(names, {pattern})) return not_found("layer", pattern, names);
    node_tests_.emplace_back([this, &layers](Node node) { return any_matches(layers.of(node), query_.layers); });
    return success;
  }

  Status add_area_test() {
    if (query_.areas.empty()) return success;
    const auto& areas = level_.shared<Areas>();
    if (Status sealed = areas.status(); !sealed) return sealed;
    const std::vector<std::string_view>& locations = areas.locations();
    std::vector<bool> wanted(locations.size());
    for (const std::string& pattern : query_.areas) {
      bool found = false;
      for (std::size_t area = 0; area < locations.size(); ++area)
        if (index_in(pattern) == area || (!locations[area].empty() && base::matches_glob(locations[area], pattern)))
          wanted[area] = found = true;
      if (!found) return not_found("area or location", pattern, locations);
    }
    node_tests_.emplace_back([&areas, wanted = std::move(wanted)](Node node) {
      return std::ranges::any_of(areas.of(node), [&](world::AreaId area) { return wanted[area]; });
    });
    return success;
  }

  Status add_place_tests() {
    const auto add = [&](auto test) {
      node_tests_.emplace_back([this, test](Node node) {
        const Box extent = extent_of(level_, node);
        return !extent.empty() && test(extent);
      });
    };
    constexpr double noise = 1e-6;
    if (query_.inside)
      add([box = query_.inside->grown(noise)](const Box& its) {
        return box.contains(its.min) && box.contains(its.max);
      });
    if (query_.touching) add([box = query_.touching->grown(noise)](const Box& its) { return box.touches(its); });
    if (!query_.around) return success;

    Box middle;
    std::string_view text = *query_.around;
    if (std::array<double, 4> numbers{}; base::take_numbers(text, numbers) == 3 && base::trim(text).empty()) {
      middle.add(base::parse_vector(*query_.around));
    } else {
      const Result<Node> node = find_node(level_.map(), *query_.around);
      if (!node) return node.error();
      middle = extent_of(level_, *node);
      if (middle.empty()) return failure(base::in_quotes(*query_.around) + " has no place to be near to");
      excluded_.push_back(*node);
    }
    add([middle, reach = query_.radius + noise](const Box& its) { return distance_between(middle, its) <= reach; });
    return success;
  }

  Error failure(std::string message) const { return {.message = std::move(message), .path = level_.map().path()}; }

  Error not_found(std::string_view what, std::string_view name, const std::vector<std::string_view>& known) const {
    return failure(fmt::format("it has no {} {}{}", what, base::in_quotes(name),
                               base::did_you_mean(base::nearest_name(name, known))));
  }

  const LevelState& level_;
  const Query& query_;
  std::vector<Test> entity_tests_;
  std::vector<Test> node_tests_;
  std::optional<Node> parent_;
  std::vector<Node> excluded_;
  std::vector<Node> found_;
};

std::optional<Entity> find_entity(const Map& map, std::string_view address) {
  if (const std::optional<Entity> named = scene::entity_typed(map, address)) return named;
  if (const std::optional<std::size_t> index = index_in(address)) return map.entity(*index);
  return address == "worldspawn" ? map.entity(0) : std::nullopt;
}

}  // namespace

Result<Node> find_node(const Map& map, std::string_view address) {
  if (const std::optional<Entity> entity = find_entity(map, address)) return Node(*entity);
  if (address == "root") return map.root();
  if (const std::size_t slash = address.rfind('/'); slash != std::string_view::npos) {
    const std::optional<Entity> entity = find_entity(map, address.substr(0, slash));
    const std::optional<std::size_t> index = index_in(address.substr(slash + 1));
    if (entity && index && *index < entity->child_count()) return Node(*map.primitive(entity->index(), *index));
  }
  base::Suggestion suggestion(address);
  for (const Entity entity : map.entities()) suggestion.offer(entity.name());
  return Error{.message = "it has no node " + base::in_quotes(address) + base::did_you_mean(suggestion.best()),
               .path = map.path()};
}

Result<std::vector<Node>> select(const LevelState& level, const Query& query) { return Selector(level, query).run(); }

}  // namespace d3map::query
