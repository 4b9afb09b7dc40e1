#include "merge/markers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/vector_text.hpp"
#include "game/merge_marker.hpp"
#include "geometry/primitive_transform.hpp"
#include "merge/graft.hpp"

namespace d3map::merge {
namespace {

/// Doom 3 has room for 4,096 entities. The last marker stands for all further conflicts.
constexpr std::size_t most_markers = 256;

/// The engines have no way to write a quote in a value, and DarkRadiant takes a backslash before one for an escape.
std::string as_key_value(std::string text) {
  std::ranges::replace(text, '"', '\'');
  std::ranges::replace_if(text, base::is_line_end, ' ');
  std::ranges::replace(text, '\\', '/');
  return text.empty() || text == "{" || text == "}" ? "'" + text + "'" : text;
}

class MarkerMaker {
 public:
  explicit MarkerMaker(Map& map) : map_(map) {
    for (const Entity entity : map.entities()) names_.insert(entity.name());
  }

  /// `shared_by` counts the further conflicts that it stands for.
  Result<Entity> make(const Conflict& conflict, bool holds_primitives, std::size_t shared_by) {
    std::string name;
    while (name.empty() || names_.contains(name)) name = fmt::format("{}_{}", game::merge_conflict_key, ++number_);
    std::vector<std::pair<std::string_view, std::string>> keys{
        {"classname", holds_primitives ? "func_static" : "target_null"}, {"name", name}};
    if (holds_primitives) keys.insert(keys.end(), {{"model", name}, {"hide", "1"}, {"solid", "0"}});
    // Without `Version`, editors and engines disagree on what an origin does to primitives.
    if ((!holds_primitives || map_.version()) && base::fits_floats(conflict.position))
      keys.emplace_back("origin", base::format_position(conflict.position, 0));
    keys.emplace_back("noFlood", "1");
    const std::string more = shared_by > 0 ? fmt::format(", and {} more conflicts", shared_by) : "";
    keys.emplace_back(game::merge_conflict_key, fmt::format("{}: {}{}", conflict.subject, conflict.aspect, more));
    if (conflict.base) keys.emplace_back("merge_base", *conflict.base);
    if (conflict.kind != Conflict::Kind::side_file) {
      keys.emplace_back(game::merge_ours_key, conflict.ours.value_or("(no such key)"));
      keys.emplace_back(game::merge_theirs_key, conflict.theirs.value_or("(no such key)"));
    }
    const Entity marker = map_.create_entity();
    for (const auto& [key, value] : keys)
      if (const Status set = map_.set_key(marker, key, as_key_value(value)); !set) return set.error();
    if (const Status inserted = map_.insert(marker); !inserted) return inserted.error();
    return marker;
  }

  Result<Primitive> add_theirs(Entity marker, const Dispute& dispute) {
    const Primitive copy = graft_primitive(map_, marker, *dispute.theirs);
    const Vec3 origin = scene::record(copy).file_origin;
    set_file_origin(map_, copy, scene::record(*dispute.theirs).file_origin);
    const Transform to_local = Transform{.origin = -origin} * dispute.their_placement;
    if (const Status moved = geometry::transform_primitive(map_, copy, to_local, origin); !moved) return moved.error();
    set_file_origin(map_, copy, origin);
    return copy;
  }

 private:
  Map& map_;
  game::NameSet names_;
  std::size_t number_ = 0;
};

}  // namespace

Result<std::vector<Node>> add_markers(Plan& plan, Map& result, Lineages& lineages) {
  std::vector<Node> nodes;
  if (plan.disputes.empty()) return nodes;
  MarkerMaker maker(result);
  std::optional<Entity> marker;
  const auto has_theirs = [](const Dispute& dispute) { return dispute.theirs.has_value(); };
  for (std::size_t i = 0; i < plan.disputes.size(); ++i) {
    Dispute& dispute = plan.disputes[i];
    if (i < most_markers) {
      const bool is_last = i + 1 == most_markers;
      const std::span sharers = std::span(plan.disputes).subspan(i, is_last ? std::dynamic_extent : 1);
      const Result<Entity> made =
          maker.make(dispute.conflict, std::ranges::any_of(sharers, has_theirs), sharers.size() - 1);
      if (!made) return made.error();
      nodes.push_back(marker.emplace(*made));
    }
    dispute.conflict.marker = marker->name();
    if (dispute.theirs) {
      const Result<Primitive> copy = maker.add_theirs(*marker, dispute);
      if (!copy) return copy.error();
      nodes.push_back(*copy);
    }
    if (dispute.ours && dispute.ours->exists()) nodes.push_back(*dispute.ours);
    const bool is_new_entity = dispute.entity && (i == 0 || dispute.entity != plan.disputes[i - 1].entity);
    if (const std::optional<Entity> entity = is_new_entity ? plan.entities[*dispute.entity].result : std::nullopt;
        entity && entity->previous_sibling()) {
      nodes.push_back(*entity);
      nodes.insert(nodes.end(), entity->children().begin(), entity->children().end());
    }
  }
  lineages.resize(scene::id_limit(result));
  return nodes;
}

}  // namespace d3map::merge
