#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "d3map/map.hpp"
#include "lint/rule.hpp"

namespace d3map::lint {

struct Finding {
  // A rule may set these on what Findings::add() returns.

  /// Starts in lower case and has no full stop. Quote text from the map with base::in_quotes().
  std::string message;
  /// The rule's, unless this case is milder. A severity in the configuration replaces either.
  Severity severity = Severity::warning;
  /// The rule's, unless this case has a better one.
  std::string remedy;
  /// In world space. By default the middle of the primitive, or the entity's origin.
  std::optional<Vec3> position;
  /// A line to draw in world space, such as the way out of a leak.
  std::vector<Vec3> trail;
  /// What the finding is about, such as the name of a missing asset; never a number that renumbering changes.
  /// It tells a node's findings apart in baselines, and text output groups a rule's findings by it.
  std::string cause;
  /// Text output groups by this instead, if it is set.
  std::string group;
  /// The cause alone identifies the finding, whichever node it is shown on: for a missing asset that is reported once.
  bool identified_by_cause = false;
  /// Given the map that was checked. It is not called if an earlier fix has removed or changed the node.
  std::function<Status(Map&)> fix;
  /// The rule's, unless this case is riskier. `none` in a report if there is no fix.
  FixKind fix_kind = FixKind::none;
  /// The file, line, column and excerpt. A rule sets it only for a fault in another file, such as a declaration.
  Error place;

  // These are filled in for it.

  const Rule* rule = nullptr;
  /// Valid as long as the map lives. Nothing if the finding concerns the whole file.
  std::optional<Node> node;
  /// Within the map's source, or null.
  const char* at = nullptr;
  /// The entity's.
  std::string name;
  /// Equal for the same fault in another revision of the map, however lines and numbers have moved.
  std::uint64_t fingerprint = 0;
};

/// The reason for skipping that a rule gives when only the base game could decide.
std::string base_game_needed(const Context& context);

/// Starts the reason for skipping if the rule has run.
inline constexpr std::string_view in_part_prefix = "only in part: ";

/// What one rule has found in one map. A returned reference lasts until the next call.
class Findings {
 public:
  explicit Findings(const Rule& rule) : rule_(rule) {}

  /// At the start of an entity or a primitive.
  Finding& add(Node node, std::string message);
  /// At the value of a key, or at the entity if the key comes from its class. The cause is the key and its value.
  Finding& add(Entity entity, std::string_view key, std::string message);
  /// The same for one of Entity::keys().
  Finding& add(Entity entity, const KeyValue& key, std::string message);
  Finding& add(Face face, std::string message);
  /// At any place in the map's source.
  Finding& add_at(Node node, const char* at, std::string message);
  Finding& add_to_map(std::string message);

  /// Lists the rule as skipped. Findings that it has added are kept.
  void skip(std::string reason) { skip_reason_ = std::move(reason); }

  /// The same for a rule that has run, but may have missed something.
  void skip_in_part(std::string_view reason) { skip(std::string(in_part_prefix).append(reason)); }
  const std::string& skip_reason() const { return skip_reason_; }
  std::vector<Finding> take() { return std::move(findings_); }

 private:
  const Rule& rule_;
  std::vector<Finding> findings_;
  /// Where those past the limit go.
  Finding unlisted_;
  std::string skip_reason_;
};

/// `; did you mean "name"?` to end a message with, or nothing.
std::string did_you_mean(std::optional<std::string_view> name);

/// For a message that mentions a second node: `entity 12 "door"`, or `primitive 3 of entity 0`.
std::string describe(Node node);

}  // namespace d3map::lint
