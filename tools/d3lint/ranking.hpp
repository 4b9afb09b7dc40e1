// Which findings come first, and which stay, where a CI service takes only so many.
#pragma once

#include "base/function_ref.hpp"
#include "d3lint/formats.hpp"

namespace d3map::tools {

struct RankedFinding {
  const Outcome* outcome;
  const Finding* finding;
};

/// Errors, then warnings, then the rest. Within each, the rules take turns, and a rule's distinct causes come before
/// their repeats.
std::vector<RankedFinding> by_importance(std::span<const Outcome> outcomes);

/// Drops all findings but the first `count` of by_importance(), and counts them in Outcome::left_out.
void keep_most_important(std::span<Outcome> outcomes, std::size_t count);

/// The document, with as many of the most important findings as fit into `most_bytes`.
std::string document_within(std::size_t most_bytes, std::span<Outcome> outcomes,
                            base::FunctionRef<std::string(std::span<const Outcome>)> document);

std::size_t count_findings(std::span<const Outcome> outcomes);
std::size_t count_left_out(std::span<const Outcome> outcomes);
/// Says how many were left out of a report.
std::string left_out_sentence(std::size_t count);

}  // namespace d3map::tools
