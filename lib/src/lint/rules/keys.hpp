#pragma once

#include "lint/registry.hpp"

namespace d3map::lint {

/// Makes `suppression-invalid` accept the rules that the registry has now. Lint cannot run scripts, so whoever adds
/// their rules calls this afterwards.
void accept_in_suppressions(Registry& registry);

}  // namespace d3map::lint
