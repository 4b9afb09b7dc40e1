// What is fixed to an entity as it spawns: attachments, heads and voices.
#include "game/attachments.hpp"

#include <algorithm>

#include "base/profile_facts.hpp"
#include "game/spawn_keys.hpp"
#include "lint/asset_uses.hpp"
#include "lint/rules/spawned.hpp"

namespace d3map::lint {
namespace {

using game::Attachment;
using game::Attachments;

std::string carried_by(const Attachment& attachment) {
  return attachment.carrier.empty() ? "" : ", which " + base::in_quotes(attachment.carrier) + " carries,";
}

void check_attachment_class(const LevelState& level, Findings& out) {
  AssetSuggester suggest(level.game(), AssetKind::entity_class);
  for (const Spawn* spawn : spawned(level)) {
    const Attachments attachments(*spawn, level.profile());
    for (const Attachment& each : attachments.all()) {
      const auto report = [&](const std::string& fault) -> Draft& {
        return out.add(spawn->entity, each.key,
                       fmt::format("the attachment {}{} {}", base::in_quotes(each.classname), carried_by(each), fault));
      };
      if (each.classname.empty()) {
        Draft& finding = report("names no class");
        if (facts::has_darkmod_classes(level.profile()))
          finding.remedy = "To cancel an attachment, set the key to `-`.";
      } else if (each.def == nullptr && level.game().is_whole()) {
        report("is not a class" + suggest(each.classname));
      } else if (each.def == nullptr) {
        out.skip_in_part(base_game_needed(level));
      } else if (each.def->complete() && attachments.find(each, "spawnclass").value_or("").empty()) {
        report("has no spawnclass");
      }
    }
  }
}

void check_attachment_slot(const Spawn& spawn, const KeyValue& pair, std::string_view slot,
                           const Attachments& attachments, Findings& out) {
  if (!attachments.complete() || (slot == "head" && !spawn.value("def_head").empty())) return;
  base::Suggestion suggestion(slot);
  for (const Attachment& each : attachments.all()) {
    if (each.slot == slot || each.position == slot) return;
    if (!each.slot.empty()) suggestion.offer(each.slot);
  }
  // Scripts attach things too, so only a near miss is sure to be a slip.
  if (suggestion.best())
    out.add(spawn.entity, pair.key,
            fmt::format("it has no attachment {}{}", base::in_quotes(slot), did_you_mean(suggestion.best())));
}

void check_attachment_keys(const LevelState& level, Findings& out) {
  for (const Spawn* spawn : spawned_in_darkmod(level)) {
    const std::vector<KeyValue> settings = game::own_keys_starting(spawn->entity, "set ");
    if (settings.empty()) continue;
    const Attachments attachments(*spawn, level.profile());
    for (const KeyValue& pair : settings) {
      const std::string_view slot = game::attachment_key(pair.key).value_or(game::AttachmentKey()).slot;
      if (slot.empty())
        out.add(spawn->entity, pair.key,
                base::in_quotes(pair.key) + " does not end in \"on\" and the name of an attachment");
      else
        check_attachment_slot(*spawn, pair, slot, attachments, out);
    }
  }
}

bool has_head(const Spawn& spawn) {
  return !spawn.value("def_head").empty() && (spawn.is_a("idActor") || spawn.is_a("idAFEntity_WithAttachedHead"));
}

class JointCheck {
 public:
  JointCheck(const Spawn& spawn, const LevelState& level, Findings& out) : spawn_(spawn), level_(level), out_(out) {}

  void run() {
    if (has_head(spawn_)) need(spawn_.value("head_joint"), "head_joint", "its head");
    const bool darkmod = facts::has_darkmod_classes(level_.profile());
    std::optional<game::KeyIndex> keys;
    game::NameSet positions;
    constexpr std::string_view prefix = "attach_pos_name_";
    for (const auto& [key, position] : darkmod ? game::keys_starting(spawn_, prefix) : std::vector<KeyValue>()) {
      if (!keys) keys.emplace(spawn_);
      const std::string joint_key = "attach_pos_joint_" + std::string(key.substr(prefix.size()));
      need(keys->value(joint_key), joint_key, "the position " + base::in_quotes(position));
      positions.insert(position);
    }
    const Attachments attachments(spawn_, level_.profile());
    for (const Attachment& each : attachments.all()) {
      if (!each.carrier.empty() || each.def == nullptr || !each.def->complete() || positions.contains(each.position))
        continue;
      const std::string_view fallback = darkmod ? attachments.find(each, "bindToJoint").value_or("") : "";
      if (fallback.empty() || lacks(fallback))
        need(attachments.find(each, "joint").value_or(fallback), each.key,
             "the attachment " + base::in_quotes(each.classname));
    }
  }

 private:
  bool lacks(std::string_view joint) {
    if (!joints_) joints_ = joints_of(spawn_, level_.game());
    return joints_ && !has_joint(*joints_, joint);
  }

  void need(std::string_view joint, std::string_view key, const std::string& user) {
    if (!lacks(joint) || !joints_) return;
    out_.add(spawn_.entity, key,
             joint.empty() ? "no joint is named for " + user
                           : fmt::format("it has no joint {} for {}{}", base::in_quotes(joint), user,
                                         joint_advice(*joints_, joint)));
  }

  const Spawn& spawn_;
  const LevelState& level_;
  Findings& out_;
  std::optional<std::span<const std::string>> joints_;
};

void check_attachment_joints(const LevelState& level, Findings& out) {
  if (!facts::has_darkmod_classes(level.profile()) && !facts::has_doom3_classes(level.profile())) return;
  for (const Spawn* spawn : spawned(level))
    if (spawn->keys_known() && spawn->is_a("idAnimatedEntity")) JointCheck(*spawn, level, out).run();
}

void check_actor_classes(const LevelState& level, Findings& out) {
  AssetSuggester suggest(level.game(), AssetKind::entity_class);
  for (const Spawn* spawn : spawned_in_darkmod(level)) {
    for (const std::string_view key : {"def_head", "def_vocal_set"}) {
      const std::string_view name = spawn->value(key);
      if (name.empty() || name == "-" || level.game().entity_class(name) != nullptr) continue;
      if (!level.game().is_whole())
        out.skip(base_game_needed(level));
      else if (key == "def_head" ? has_head(*spawn) : spawn->is_a("idActor"))
        out.add(
            spawn->entity, key,
            fmt::format("\"{}\" names {}, and there is no such class{}", key, base::in_quotes(name), suggest(name)));
    }
  }
}

}  // namespace

Rules attachment_rules() {
  return {
      {.id = "attachment-class-missing",
       .severity = Severity::error,
       .summary = "A `def_attach` that names no class that can be spawned",
       .why =
           "The game stops with \"Couldn't spawn\", for an empty value too. Doom 3 reads the key only on actors. The "
           "Dark Mod reads it on nearly everything, attachments included, and takes `-` for none.",
       .remedy = "Correct the class name, or add its entityDef to the mission.",
       .check = check_attachment_class},
      {.id = "attachment-key-invalid",
       .summary = "A Dark Mod `set KEY on ATTACHMENT` that names no attachment",
       .why = "Without a name the game warns, and sets the key on every attachment. With a misspelt one it silently "
              "sets nothing. The name is the value of the attachment's `name_attach`.",
       .remedy = "Write the key as in `set _color on flame`.",
       .check = check_attachment_keys},
      {.id = "attachment-joint-missing",
       .severity = Severity::error,
       .summary = "A head, an attachment or an attachment position on a joint that the skeleton does not have",
       .why =
           "The game stops. The joints are named by `head_joint`, by The Dark Mod's `attach_pos_joint_*`, and by the "
           "`joint` of an attachment that has no known `pos_attach`. It is not flagged if the model is not found.",
       .remedy = "Correct the joint or `pos_attach`, or use a model that has the joint.",
       .check = check_attachment_joints},
      {.id = "actor-class-missing",
       .summary = "A Dark Mod `def_head` or `def_vocal_set` that names no class",
       .why = "The game warns. The actor then has no proper head, or is mute.",
       .remedy = "Choose one in the editor's list of heads or vocal sets.",
       .check = check_actor_classes},
  };
}

}  // namespace d3map::lint
