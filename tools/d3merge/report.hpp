#pragma once

#include <string>

#include "d3merge/merging.hpp"

namespace d3map::tools {

enum class Context { files, git };

/// Ends with what to do next, which depends on whether git is in the middle of a merge.
std::string merge_text(const std::string& path, const MergeResult& result, Context context, bool color);
/// For when standard output is not ours to use.
void log_lines(std::string_view text);
/// One element of the document's "maps".
base::Json merge_json(const std::string& path, const MergeResult& result);
std::string merge_document(base::Json maps);

}  // namespace d3map::tools
