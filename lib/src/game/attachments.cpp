#include "game/attachments.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/profile_facts.hpp"
#include "game/spawn_keys.hpp"

namespace d3map::game {
namespace {

constexpr std::string_view attach_prefix = "def_attach", setting_prefix = "set ";

/// Doom 3 gives attachments only to actors, and The Dark Mod to all but a few articulated figures.
bool takes_attachments(std::string_view engine_class, Profile profile) {
  const auto is = [&](std::string_view ancestor) { return engine_class_derives(engine_class, ancestor); };
  if (!facts::has_darkmod_classes(profile)) return facts::has_doom3_classes(profile) && is("idActor");
  constexpr std::array<std::string_view, 5> figures{"idActor", "idAFEntity_Generic", "idAFEntity_WithAttachedHead",
                                                    "idAFEntity_Vehicle", "idAFEntity_SteamPipe"};
  return !is("idAFEntity_Base") || std::ranges::any_of(figures, is);
}

}  // namespace

Attachments::Attachments(const Spawn& spawn, Profile profile)
    : spawn_(spawn), profile_(profile), complete_(spawn.keys_known()) {
  const std::vector<KeyValue> keys = keys_starting(spawn, attach_prefix);
  if (keys.empty() || !takes_attachments(spawn.engine_class, profile)) return;
  if (facts::has_darkmod_classes(profile))
    for (const auto& [key, value] : keys_starting(spawn, setting_prefix))
      settings_.emplace(key.substr(setting_prefix.size()), value);
  const KeyIndex index(spawn);
  add(keys, [&](std::string_view key) { return index.value(key); }, nullptr, 1);
}

void Attachments::add(const std::vector<KeyValue>& keys, KeyReader find_key, const Attachment* carrier,
                      std::size_t depth) {
  const bool darkmod = facts::has_darkmod_classes(profile_);
  for (const auto& [key, written] : keys) {
    const std::string_view classname = carrier != nullptr ? handed_down(carrier->slot, key).value_or(written) : written;
    if (darkmod && classname == "-") continue;
    if (all_.size() == attachments_per_entity || depth > attachment_depth) {
      complete_ = false;
      return;
    }
    const std::string suffix(key.substr(attach_prefix.size()));
    const ClassFacts& facts = spawn_.classes->facts(classname);
    const Attachment attachment{carrier != nullptr ? carrier->key : key,
                                classname,
                                facts.def,
                                carrier != nullptr ? carrier->classname : "",
                                find_key("name_attach" + suffix),
                                find_key("pos_attach" + suffix)};
    all_.push_back(attachment);
    complete_ &= facts.def != nullptr && facts.def->complete();
    if (facts.def == nullptr || !takes_attachments(facts.engine_class, profile_)) continue;
    if (darkmod)
      for (const auto& [setting, value] : keys_starting(*facts.def, setting_prefix))
        settings_.emplace(setting.substr(setting_prefix.size()), value);
    const auto find_in_class = [&](std::string_view each) { return facts.def->value(each); };
    add(keys_starting(*facts.def, attach_prefix), find_in_class, &attachment, depth + 1);
  }
}

std::optional<std::string_view> Attachments::handed_down(std::string_view slot, std::string_view key) const {
  auto found = settings_.find(std::string(key) + " on " + std::string(slot));
  if (found == settings_.end()) found = settings_.find(key);
  return found == settings_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string_view> Attachments::find(const Attachment& attachment, std::string_view key) const {
  const std::optional<std::string_view> set = handed_down(attachment.slot, key);
  return set || attachment.def == nullptr ? set : attachment.def->find(key);
}

}  // namespace d3map::game
