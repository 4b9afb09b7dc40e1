#include <algorithm>
#include <bit>
#include <unordered_map>

#include "assets/declarations.hpp"
#include "base/function_ref.hpp"
#include "base/vector_text.hpp"
#include "geometry/shapes.hpp"
#include "lint/naming.hpp"
#include "lint/primitives.hpp"
#include "lint/rules/support.hpp"
#include "scene/placement.hpp"

namespace d3map::lint {
namespace {

struct Candidate {
  /// Cheap, and equal for duplicates.
  std::size_t hash;
  Node node;
};

/// Calls back with each node and the first one of the same signature. Only nodes that share a hash get a signature.
void find_repeats(std::vector<Candidate> candidates, base::FunctionRef<std::string(Node)> signature,
                  base::FunctionRef<void(Node first, Node repeat)> on_repeat) {
  // Most have a slot of this table to themselves, and so need not be sorted.
  std::vector<std::uint8_t> counts(std::bit_ceil(16 * candidates.size()));
  const auto count_of = [&](const Candidate& each) -> std::uint8_t& {
    return counts[(each.hash >> 24) & (counts.size() - 1)];
  };
  for (const Candidate& each : candidates) count_of(each) = count_of(each) == 0 ? 1 : 2;
  std::erase_if(candidates, [&](const Candidate& each) { return count_of(each) == 1; });
  std::ranges::stable_sort(candidates, {}, &Candidate::hash);
  std::unordered_map<std::string, Node> firsts;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto& [hash, node] = candidates[i];
    if ((i == 0 || candidates[i - 1].hash != hash) && (i + 1 == candidates.size() || candidates[i + 1].hash != hash))
      continue;
    if (const auto [first, added] = firsts.try_emplace(signature(node), node); !added) on_repeat(first->second, node);
  }
}

std::string sorted_and_joined(std::vector<std::string> lines) {
  std::ranges::sort(lines);
  std::string text;
  for (const std::string& line : lines) text.append(line).push_back('\n');
  return text;
}

/// The shape and the materials, in the entity's space. Neither the order of the faces nor the alignment counts.
std::string primitive_signature(Primitive primitive, const LevelState& level) {
  const std::span<const geometry::MaterialId> ids = level.shapes().materials(primitive);
  const auto material = [&](std::size_t part) -> const std::string& { return level.materials()[ids[part]]->name; };
  std::vector<std::string> lines;
  if (const std::optional<Brush> brush = primitive.as<Brush>()) {
    for (std::size_t face = 0; const geometry::Side& side : level.shapes().shape(*brush).sides) {
      lines.push_back(fmt::format("{} {} {}", base::format_position(side.plane.normal, 5),
                                  base::format_position({side.plane.d, 0, 0}), material(face++)));
    }
    return sorted_and_joined(std::move(lines));
  }
  std::string text = std::to_string(primitive.as<Patch>() ? primitive.as<Patch>()->width() : 0);
  for (const Vertex& point : points_of(primitive)) text += ' ' + base::format_position(point.position);
  for (std::size_t part = 0; part < ids.size(); ++part) text += ' ' + material(part);
  return text;
}

void check_primitive_duplicate(const LevelState& level, Findings& out) {
  const Primitives& primitives = level.shared<Primitives>();
  std::vector<Candidate> candidates;
  for (const Brush brush : primitives.brushes)
    if (const Box& box = level.shapes().shape(brush).bounds; !box.empty())
      candidates.push_back({mix_hash(mix_hash(brush.entity().id(), box.min), box.max), brush});
  for (const Primitives::Surface& surface : primitives.surfaces)
    if (surface.has_area) candidates.push_back({surface.hash + surface.primitive.entity().id(), surface.primitive});

  const auto signature = [&](Node node) {
    return fmt::format("{}\n{}", node.parent()->id(), primitive_signature(*node.as<Primitive>(), level));
  };
  find_repeats(std::move(candidates), signature, [&](Node first, Node repeat) {
    out.add(repeat, fmt::format("this {} is a copy of primitive {}, in the same place", to_string(repeat.kind()),
                                first.index()))
        .fix = remove_fix(repeat);
  });
}

/// Everything but the name, and the numbers in their shortest spelling.
std::string entity_signature(const Spawn& spawn, const LevelState& level) {
  const bool own_model = is_own_model(spawn);
  std::vector<std::string> lines;
  for (const auto& [key, value] : spawn.entity.keys()) {
    const std::string lower = base::to_lower(key);
    if (lower == "name" || (lower == "model" && own_model)) continue;
    lines.push_back(fmt::format(
        "{}\"{}", lower, lower == "origin" ? base::format_position(base::parse_vector(value)) : std::string(value)));
  }
  for (const Primitive primitive : spawn.entity.primitives()) lines.push_back(primitive_signature(primitive, level));
  return sorted_and_joined(std::move(lines));
}

void check_entity_duplicate(const LevelState& level, Findings& out) {
  std::vector<Candidate> candidates;
  for (const Spawn& spawn : level.spawns()) {
    const Entity entity = spawn.entity;
    const bool has_place = entity.find("origin") || entity.child_count() > 0;
    // Copies in the starting inventory add up, and copies that are removed by chance vary their number.
    if (!has_place || spawn.inherits("worldspawn") || spawn.flag("inv_map_start") || spawn.find("random_remove"))
      continue;
    const std::size_t kind = base::HashIgnoringCase()(spawn.classname) + entity.child_count();
    candidates.push_back({mix_hash(kind, scene::origin_of(entity)), entity});
  }

  const auto spawn_of = [&](Node node) -> const Spawn& { return level.spawn(*node.as<Entity>()); };
  const auto signature = [&](Node node) { return entity_signature(spawn_of(node), level); };
  find_repeats(std::move(candidates), signature, [&](Node first, Node repeat) {
    const References& references = level.shared<References>();
    const bool needed = references.is_referred_to(spawn_of(repeat)) && spawn_of(repeat).name != spawn_of(first).name;
    if (needed && references.is_referred_to(spawn_of(first))) return;
    Draft& finding = out.add(repeat, fmt::format("this entity is a copy of {}, in the same place", describe(first)));
    if (!needed) finding.fix = remove_fix(repeat);
  });
}

}  // namespace

Rules duplicate_rules() {
  return {
      {.id = "entity-duplicate",
       .summary = "The same entity twice in the same place",
       .why =
           "A copy that was pasted and not moved doubles a light, a sound or the cost of drawing. The two must agree "
           "in everything but their names. Pairs that are both referred to by name, and items of the starting "
           "inventory, are not flagged.",
       .remedy = "Delete one of them.",
       .fix = FixKind::unsafe,
       .fix_summary = "Deletes the later one, unless a key or `<map>.script` refers to it.",
       .needs = {.sound_syntax = true, .shapes = true},
       .check = check_entity_duplicate},
      {.id = "primitive-duplicate",
       .summary = "The same brush or patch twice in one entity",
       .why = "The copy cannot be seen in the editor, and stays behind when the other is moved. Shape and materials "
              "must agree, so a clip brush around a visible one is not flagged.",
       .remedy = "Delete one of them.",
       .fix = FixKind::unsafe,
       .fix_summary = "Deletes the later one.",
       .needs = {.shapes = true},
       .check = check_primitive_duplicate},
  };
}

}  // namespace d3map::lint
