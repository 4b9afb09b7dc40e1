#pragma once

#include "config/settings.hpp"
#include "lint/rule.hpp"

namespace d3map::lint {

/// The rule that a `[[rule]]` of the configuration describes.
Rule project_rule(const config::ProjectRule& described);

}  // namespace d3map::lint
