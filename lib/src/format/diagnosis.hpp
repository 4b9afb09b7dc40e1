// Names the real cause when text is not what the grammar expects.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace d3map::format {

/// JSON is told from an entity by the colon after its first key.
bool starts_like_json(std::string_view text);

/// Why the whole file is no map: it is a Git LFS pointer, binary, a source map and so on.
std::optional<std::string> foreign_content(std::string_view text);

/// A familiar mistake at `at`, where a token was refused.
std::optional<std::string> known_cause(std::string_view text, const char* at);

/// Whether a line of a merge conflict, such as `<<<<<<< HEAD`, starts at `at`.
bool is_conflict_marker(const char* at);

std::string describe_token(const char* at);

}  // namespace d3map::format
