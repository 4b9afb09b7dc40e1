// Questions and fixes that several families of rules have in common.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "lint/findings.hpp"

namespace d3map::lint {

using Fix = decltype(Draft::fix);

Fix set_key_fix(Entity entity, std::string_view key, std::string_view value);
Fix remove_fix(Node node);

/// RBDOOM's `<map>_extra_ents.map`, whose entities hold only the keys that they change.
bool is_overlay(const LevelState& level);

/// Whether keys that the map leaves out can be taken for absent, as far as a key's companions go: its defs were read,
/// or it is a core class itself.
bool is_plain(const Spawn& spawn);

/// Whether the key is known to be absent or empty. If that depends on a def that is not there, the rule is listed as
/// skipped.
bool surely_lacks(const Spawn& spawn, std::string_view key, const LevelState& level, Findings& out);

/// Whether it has primitives and shows them.
bool is_own_model(const Spawn& spawn);

}  // namespace d3map::lint
