#include "game/links.hpp"

#include <algorithm>

#include "base/profile_facts.hpp"
#include "lint/naming.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

std::span<const Link> links_of(const LevelState& level) { return level.links().all; }

bool is_target(const Link& link) { return link.kind == Link::Kind::target || link.kind == Link::Kind::stray_target; }

bool leads_to_world(const Link& link, const LevelState& level) {
  return link.kind == Link::Kind::bind && link.name == "worldspawn" && facts::binds_to_worldspawn(level.profile());
}

bool dangles(const Link& link, const LevelState& level) {
  return link.to == nullptr && link.kind != Link::Kind::stray_target && !leads_to_world(link, level) &&
         !level.names().exists(link.name);
}

Draft& add_link(Findings& out, const Link& link, std::string_view what_is_wrong) {
  Draft& finding =
      out.add(link.from->entity, *link.key,
              fmt::format("{} names {}{}", base::in_quotes(link.key->key), base::in_quotes(link.name), what_is_wrong));
  finding.cause = link.name;
  return finding;
}

bool is_item_owner(const Link& link) {
  return base::same_ignoring_case(link.key->key, "owner") && link.from->is_a("idItem");
}

bool is_vital_spring_end(const Link& link, Profile profile) {
  return facts::springs_need_their_ends(profile) && link.from->is_a("idSpring") &&
         (base::same_ignoring_case(link.key->key, "ent1") || base::same_ignoring_case(link.key->key, "ent2"));
}

using EntitiesByName = std::unordered_map<std::string_view, Entity>;

EntitiesByName targetnames_of(const LevelState& level) {
  EntitiesByName entities;
  for (const Entity entity : level.map().entities())
    if (const std::optional<std::string_view> name = entity.find("targetname")) entities.try_emplace(*name, entity);
  return entities;
}

template <Link::Kind kind>
void check_missing(const LevelState& level, Findings& out) {
  NameSuggester suggester(level);
  std::optional<EntitiesByName> targetnames;
  for (const Link& link : links_of(level)) {
    if (link.kind != kind) continue;
    if (dangles(link, level) && level.names().spellings(link.name).empty()) {
      Draft& finding = add_link(out, link, ", and there is no such entity" + suggester.advice(link.name));
      if (is_item_owner(link) || is_vital_spring_end(link, level.profile())) finding.severity = Severity::error;
      if (!targetnames) targetnames = targetnames_of(level);
      if (const auto meant = targetnames->find(link.name); meant != targetnames->end())
        finding.remedy =
            fmt::format("Change the key \"targetname\" of {} to \"name\": only Quake finds entities by it.",
                        describe(meant->second));
    } else if (link.to != nullptr && link.to > link.from && is_item_owner(link)) {
      Draft& finding = add_link(out, link, ", which is not spawned until after this item");
      finding.severity = Severity::error;
      finding.remedy = "Move the owner above the item in the file.";
    }
  }
}

void check_case_mismatch(const LevelState& level, Findings& out) {
  for (const Link& link : links_of(level)) {
    if (!dangles(link, level)) continue;
    const std::span<const Spawn* const> spellings = level.names().spellings(link.name);
    if (spellings.empty()) continue;
    const Spawn& meant = *spellings.front();
    Draft& finding = add_link(out, link, fmt::format(", but the entity is spelt {}", base::in_quotes(meant.name)));
    if (is_vital_spring_end(link, level.profile())) finding.severity = Severity::error;
    // A link to the entity itself would stop the game.
    if (spellings.size() == 1 && &meant != link.from && link.name == link.key->value)
      finding.fix = set_key_fix(link.from->entity, link.key->key, meant.name);
    if (link.kind == Link::Kind::bind && !meant.value("bind").empty()) finding.fix_kind = FixKind::unsafe;
  }
}

void check_target_self(const LevelState& level, Findings& out) {
  for (const Link& link : links_of(level))
    if ((is_target(link) || base::starts_ignoring_case(link.key->key, "relight_position")) &&
        link.name == link.from->name)
      add_link(out, link, ", the entity itself");
}

void check_bind_self(const LevelState& level, Findings& out) {
  for (const Link& link : links_of(level)) {
    if (link.kind != Link::Kind::bind) continue;
    if (link.name == link.from->name) {
      add_link(out, link, ", the entity itself");
    } else if (link.from->inherits("worldspawn") &&
               (link.to != nullptr || link.name == "world" || leads_to_world(link, level))) {
      add_link(out, link, ", but the world cannot be bound");
    }
  }
}

std::string describe_cycle(const Link& start, const std::vector<const Link*>& binds) {
  constexpr std::size_t shown = 5;
  std::string chain = base::in_quotes(start.from->name);
  const Link* link = &start;
  for (std::size_t step = 0; step < shown; ++step, link = binds[link->to->entity.index()]) {
    chain += " to " + base::in_quotes(link->name);
    if (link->to == start.from) return chain;
  }
  return chain + " and on";
}

void check_bind_cycle(const LevelState& level, Findings& out) {
  std::vector<const Link*> binds(level.spawns().size());
  for (const Link& link : links_of(level))
    if (link.kind == Link::Kind::bind && link.to != nullptr && link.name != link.from->name)
      binds[link.from->entity.index()] = &link;

  // Each walk marks its way with its own number, and has found a cycle if it meets that number again.
  std::vector<std::size_t> walked_by(binds.size());
  for (std::size_t start = 0; start < binds.size(); ++start) {
    std::size_t at = start;
    for (; binds[at] != nullptr && walked_by[at] == 0; at = binds[at]->to->entity.index()) walked_by[at] = start + 1;
    if (walked_by[at] != start + 1) continue;
    Draft& finding = out.add(binds[at]->from->entity, *binds[at]->key,
                             "the binds run in a circle: " + describe_cycle(*binds[at], binds));
    if (facts::skips_cyclic_binds(level.profile())) finding.severity = Severity::warning;
  }
}

/// Reports each entity of the class whose targets are all known to be of other classes.
void check_targets_of_own_kind(const LevelState& level, Findings& out, std::string_view engine_class,
                               std::string_view what_is_wrong) {
  const std::span<const Link> links = links_of(level);
  for (auto begin = links.begin(), end = begin; begin != links.end(); begin = end) {
    end = std::find_if(begin, links.end(), [&](const Link& link) { return link.from != begin->from; });
    if (!begin->from->is_a(engine_class)) continue;
    const auto resolves = [](const Link& link) { return is_target(link) && link.to != nullptr; };
    const auto may_fit = [&](const Link& link) {
      return resolves(link) && (link.to->engine_class.empty() || link.to->is_a(engine_class));
    };
    if (const auto first = std::find_if(begin, end, resolves); first != end && std::none_of(begin, end, may_fit))
      add_link(out, *first, what_is_wrong);
  }
}

void check_beam_targets(const LevelState& level, Findings& out) {
  check_targets_of_own_kind(level, out, "idBeam", ", which is not a beam, and no other target is one");
}

void check_path_targets(const LevelState& level, Findings& out) {
  check_targets_of_own_kind(level, out, "idPathCorner", ", which is not a path node, so the route ends here");
}

}  // namespace

Rules link_rules() {
  constexpr Needs all_names{.sound_syntax = true, .whole_map = true};
  return {
      {.id = "target-missing",
       .summary = "A target that names no entity",
       .why = "The game silently drops the link. Empty values, `-`, names that the game gives out (such as `player1`) "
              "and names in quotes in `<map>.script` are not flagged.",
       .remedy = "Correct the name, or delete the key.",
       .needs = all_names,
       .check = check_missing<Link::Kind::target>},
      {.id = "bind-missing",
       .summary = "A bind that names no entity",
       .why = "The entity silently stays unbound. `world` is a valid master, and so is `worldspawn` except in The Dark "
              "Mod.",
       .remedy = "Correct the name, or delete the key.",
       .needs = all_names,
       .check = check_missing<Link::Kind::bind>},
      {.id = "reference-missing",
       .summary = "Another key that should name an entity, and does not",
       .why = "Keys such as `cameraTarget`, `entityname`, `frob_peer` and `used_by` mostly fail silently. An item's "
              "`owner` stops the game unless it comes earlier in the file, which is an error. So is a spring's "
              "unknown `ent1` or `ent2` in The Dark Mod and RBDOOM.",
       .remedy = "Correct the name, or delete the key.",
       .needs = all_names,
       .check = check_missing<Link::Kind::reference>},
      {.id = "link-case-mismatch",
       .summary = "A link that matches a name only if case is ignored",
       .why = "The game looks names up by a hash that depends on case, so it almost never finds the entity.",
       .remedy = "Spell the name as the entity does.",
       .fix = FixKind::safe,
       .fix_summary = "Corrects the case, if only one entity can be meant.",
       .needs = {.sound_syntax = true},
       .check = check_case_mismatch},
      {.id = "target-self",
       .severity = Severity::error,
       .summary = "An entity that targets itself",
       .why = "The game stops with \"is targeting itself\". Every key that starts with `target` counts, even Quake's "
              "`targetname`, and so does The Dark Mod's `relight_position`. Longer loops, such as patrols, are fine.",
       .remedy = "Correct the name, or delete the key.",
       .check = check_target_self},
      {.id = "bind-self",
       .severity = Severity::error,
       .summary = "An entity that is bound to itself, or a bound world",
       .why = "The game stops.",
       .remedy = "Correct the name, or delete the key.",
       .check = check_bind_self},
      {.id = "bind-cycle",
       .severity = Severity::error,
       .summary = "Entities that are bound to each other in a circle",
       .why = "Doom 3 does not check for this, and its walks up the chain of masters have no end. The Dark Mod warns "
              "and skips one bind, so there it is a warning.",
       .remedy = "Delete one of the binds.",
       .check = check_bind_cycle},
      {.id = "beam-target-invalid",
       .severity = Severity::error,
       .summary = "A beam none of whose targets is a beam",
       .why = "A beam runs to the beam that it targets, and the game stops if there are only other targets.",
       .remedy = "Target another func_beam, which marks the far end.",
       .needs = {.sound_syntax = true},
       .check = check_beam_targets},
      {.id = "path-target-not-path",
       .severity = Severity::info,
       .summary = "A path node none of whose targets is a path node",
       .why = "An AI passes over other targets when it picks the next node, so its route ends there.",
       .remedy = "Target the next path node too, unless the route is meant to end.",
       .needs = {.sound_syntax = true},
       .check = check_path_targets},
  };
}

}  // namespace d3map::lint
