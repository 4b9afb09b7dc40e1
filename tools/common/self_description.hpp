// Man pages and shell completion, made from a tool's own options so that they cannot fall behind.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace d3map::tools {

struct OptionDescription {
  /// With their dashes.
  std::vector<std::string> names;
  /// Such as "FILE" or "text|json"; empty for a flag.
  std::string value;
  std::string help;
  std::string group;
};

struct ToolDescription {
  std::string name;
  std::string version;
  std::string summary;
  /// Such as "MAPS".
  std::string operands;
  std::vector<OptionDescription> options;
  std::vector<std::string> examples;
};

/// `kind` is man, bash, zsh, fish or powershell.
std::string describe(const ToolDescription& tool, std::string_view kind);

}  // namespace d3map::tools
