#pragma once

#include "base/bytes.hpp"
#include "d3map/level.hpp"

namespace d3map::level {

/// Project::load(), as if the source's file held these bytes: for an old version of a map, in its mission.
Result<Level> load_from(const Project& project, const MapSource& source, base::Bytes bytes,
                        Project::Syntax syntax = Project::Syntax::strict);

}  // namespace d3map::level
