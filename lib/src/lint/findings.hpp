#pragma once

#include <cstddef>

#include "base/suggest.hpp"
#include "lint/rule.hpp"
#include "scene/numbering.hpp"

namespace d3map::lint {

using base::did_you_mean;
using game::Link;
using game::Spawn;
using scene::describe;

/// A finding while the map is still at hand. A rule may change these on what Findings::add() returns:
/// - `message`, which starts in lower case, has no full stop, and quotes the map's text with base::in_quotes();
/// - `severity`, `remedy` and `fix_kind`, which are the rule's unless this case is milder, clearer or riskier;
/// - `position`, by default the middle of the primitive or the entity's origin; `trail`, `cause` and `group`.
struct Draft : Finding {
  /// Given the map that was checked. It is not called if an earlier fix has removed or changed the node.
  std::function<Status(Map&)> fix;
  const Rule* definition = nullptr;
  /// Nothing if the finding concerns the whole file.
  std::optional<Node> node;
  /// Within the map's source, or null.
  const char* at = nullptr;
  /// The text that it lies in, if that is not the map's. A comment there can suppress it.
  const base::SourceText* other_source = nullptr;

  /// Takes all but the message. A rule calls it only for a fault in another file, such as a declaration.
  void place_at(Error place) {
    place.message = std::move(message);
    static_cast<Error&>(*this) = std::move(place);
  }
};

/// The reason for skipping that a rule gives when only the base game could decide.
std::string base_game_needed(const LevelState& level);

/// What one rule has found in one map. A returned reference lasts until the next call.
class Findings {
 public:
  Findings(const Rule& rule, std::span<const Rule> all_rules) : rule_(rule), all_rules_(all_rules) {}

  /// Those that could have been chosen.
  std::span<const Rule> all_rules() const { return all_rules_; }

  /// At the start of an entity or a primitive.
  Draft& add(Node node, std::string message);
  /// At the value of a key, or at the entity if the key comes from its class. The cause is the key and its value.
  Draft& add(Entity entity, std::string_view key, std::string message);
  /// The same for one of Entity::keys().
  Draft& add(Entity entity, const KeyValue& key, std::string message);
  Draft& add(Face face, std::string message);
  /// At any place in the map's source.
  Draft& add_at(Node node, const char* at, std::string message);
  Draft& add_to_map(std::string message);

  /// Lists the rule as skipped. Findings that it has added are kept.
  void skip(std::string reason) { skipped_ = {rule_.id, std::move(reason)}; }

  /// The same for a rule that has run, but may have missed something.
  void skip_in_part(const std::string& reason) { skipped_ = {rule_.id, "only in part: " + reason, true}; }
  const std::optional<SkippedRule>& skipped() const { return skipped_; }
  std::span<Draft> drafts() { return findings_; }

 private:
  const Rule& rule_;
  std::span<const Rule> all_rules_;
  std::vector<Draft> findings_;
  /// Where those past the limit go.
  Draft unlisted_;
  std::optional<SkippedRule> skipped_;
};

}  // namespace d3map::lint
