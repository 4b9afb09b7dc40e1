// The answer to a request that changes nothing.
#pragma once

#include "d3query/rendering.hpp"

namespace d3map::tools {

/// The same for every map.
std::vector<std::string> columns_for(const Request& request);

Result<Answer> answer_for(const Request& request, const query::Selection& selection);

}  // namespace d3map::tools
