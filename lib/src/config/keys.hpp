// The keys of d3map.toml, and the fields of Settings that they fill.
#pragma once

#include "config/table_reader.hpp"

namespace d3map::config {

/// What the top level and an `[[override]]` have in common.
void read_settings(TableReader& table, Settings& settings);
/// `[[rule]]`
void read_project_rules(TableReader& table, Settings& settings);

}  // namespace d3map::config
