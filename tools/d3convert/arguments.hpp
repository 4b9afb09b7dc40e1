#pragma once

#include "common/options.hpp"
#include "export/conversion.hpp"

namespace d3map::tools {

struct ConvertOptions {
  exporting::Conversion conversion;
  bool in_place = false;
  bool dry_run = false;
  bool strict = false;
};

/// The arguments of d3convert's own, as they were typed.
class ConvertArguments {
 public:
  void add_to(CommandLine& command_line);
  /// After parsing. An error without a path is one of usage.
  Result<ConvertOptions> options() const;

 private:
  ConvertOptions options_;
  bool no_numbering_ = false;
  bool tool_materials_ = false;
  std::optional<Vec3> translation_;
  std::optional<Vec3> center_;
  std::optional<Angles> turn_;
  std::vector<std::string> material_rules_;
  std::vector<std::string> material_tables_;
  std::vector<std::string> classname_rules_;
  std::vector<std::string> classname_tables_;
};

}  // namespace d3map::tools
