#include "lint/registry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/escape.hpp"
#include "base/text.hpp"

namespace d3map::lint {

// Each is defined in a file under rules/. No header declares them, so a new family recompiles only this file.
Rules syntax_rules();
Rules structure_rules();
Rules merge_rules();
Rules classname_rules();
Rules class_rules();
Rules name_rules();
Rules key_rules();
Rules value_rules();
Rules link_rules();
Rules light_rules();
Rules behaviour_rules();
Rules spawning_rules();
Rules spawn_model_rules();
Rules attachment_rules();
Rules mover_rules();
Rules conversation_rules();
Rules stim_rules();
Rules objective_rules();
Rules objective_logic_rules();
Rules release_rules();
Rules brush_rules();
Rules extent_rules();
Rules duplicate_rules();
Rules neighbour_rules();
Rules pk4_rules();
Rules budget_rules();
Rules missing_asset_rules();
Rules faulty_asset_rules();
Rules missing_file_rules();
Rules declaration_rules();
Rules doomscript_rules();
Rules script_function_rules();
Rules mission_file_rules();
Rules leak_rules();
Rules visportal_rules();
Rules location_rules();
Rules surface_rules();
Rules flicker_rules();
Rules prop_rules();
Rules door_rules();
Rules caulk_rules();
Rules wall_rules();
Rules route_rules();
Rules frob_rules();

namespace {

struct Family {
  std::string_view title;
  Rules (*rules)();
};

constexpr Family built_in[] = {
    {"Syntax", syntax_rules},
    {"Structure", structure_rules},
    {"Structure", merge_rules},
    {"Classnames", classname_rules},
    {"Classes", class_rules},
    {"Names", name_rules},
    {"Keys", key_rules},
    {"Values", value_rules},
    {"Links", link_rules},
    {"Lights", light_rules},
    {"Triggers, speakers and paths", behaviour_rules},
    {"Spawning", spawning_rules},
    {"Spawning", spawn_model_rules},
    {"Attachments", attachment_rules},
    {"Doors and other movers", mover_rules},
    {"Conversations, stims and responses", conversation_rules},
    {"Conversations, stims and responses", stim_rules},
    {"Objectives", objective_rules},
    {"Objectives", objective_logic_rules},
    {"Leftovers from testing", release_rules},
    {"Brushes", brush_rules},
    {"Patches and bounds", extent_rules},
    {"Duplicates", duplicate_rules},
    {"Files beside the map", neighbour_rules},
    {"Files beside the map", pk4_rules},
    {"Budgets", budget_rules},
    {"Missing assets", missing_asset_rules},
    {"Missing assets", missing_file_rules},
    {"Faulty assets", faulty_asset_rules},
    {"Faulty assets", declaration_rules},
    {"Scripts", doomscript_rules},
    {"Scripts", script_function_rules},
    {"The mission's files", mission_file_rules},
    {"Leaks, portals and surfaces", leak_rules},
    {"Leaks, portals and surfaces", visportal_rules},
    {"Leaks, portals and surfaces", location_rules},
    {"Leaks, portals and surfaces", surface_rules},
    {"What the player meets", flicker_rules},
    {"What the player meets", caulk_rules},
    {"What the player meets", prop_rules},
    {"What the player meets", door_rules},
    {"What the player meets", wall_rules},
    {"What the player meets", route_rules},
    {"What the player meets", frob_rules},
};

bool is_well_formed(std::string_view id) {
  const auto allowed = [](char c) { return (c >= 'a' && c <= 'z') || base::is_digit(c) || c == '-'; };
  return !id.empty() && base::is_letter(id.front()) && id != "all" && std::ranges::all_of(id, allowed);
}

}  // namespace

Registry::Registry() {
  for (const Family& family : built_in)
    if (const Status added = add(family.title, family.rules()); !added) throw std::logic_error(added.error().message);
}

Status Registry::add(std::string_view heading, Rules rules) {
  for (Rule& rule : rules) {
    if (!is_well_formed(rule.id))
      return Error{fmt::format("the rule id {} must be lower-case words joined by hyphens", base::in_quotes(rule.id))};
    if (find(rule.id) != nullptr) return Error{fmt::format("there is already a rule {}", base::in_quotes(rule.id))};
    rule.heading = heading;
    rules_.push_back(std::move(rule));
  }
  return success;
}

const Rule* Registry::find(std::string_view id) const {
  const auto found = std::ranges::find(rules_, id, &Rule::id);
  return found == rules_.end() ? nullptr : &*found;
}

}  // namespace d3map::lint
