#pragma once

#include "common/options.hpp"
#include "convert/writing.hpp"

namespace d3map::tools {

/// The arguments of d3convert's own, as they were typed.
class ConvertArguments {
 public:
  void add_to(CommandLine& command_line);
  /// After parsing. An error without a path is one of usage.
  Result<convert::WriteOptions> options() const;

 private:
  convert::WriteOptions options_;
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
