#pragma once

#include <optional>
#include <string>

#include "pack/pk4_writer.hpp"
#include "pack/release.hpp"

namespace d3map::tools {

struct PackOutcome {
  const pack::Release& release;
  std::string mission;
  /// Empty for a dry run without -o.
  std::string output;
  bool refused = false;
  /// Nothing if it was refused, or is a dry run.
  std::optional<pack::Written> written;
};

enum class PackDetail { errors, summary, every_file };

std::string pack_text(const PackOutcome& outcome, PackDetail detail);
std::string pack_json(const PackOutcome& outcome);

}  // namespace d3map::tools
