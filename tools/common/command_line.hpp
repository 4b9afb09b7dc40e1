// The tools' arguments. CLI11 does the work; it is slow to compile, so only command_line.cpp includes it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "d3map/math.hpp"

namespace d3map::tools {

inline constexpr int exit_ok = 0;
/// Findings, a failed assertion or budget, or differences.
inline constexpr int exit_findings = 1;
/// Bad usage, or an input or output that failed.
inline constexpr int exit_trouble = 2;

class CommandLine {
 public:
  /// Takes an option's value; returns what is wrong with it, or nothing.
  using Reader = std::function<std::optional<std::string>(const std::string& value)>;

  /// `examples` is a line for each, shown at the end of --help.
  CommandLine(std::string name, std::string description, std::vector<std::string> examples);
  ~CommandLine();

  static std::string_view version();
  const std::string& name() const;
  /// The heading in --help for the options added from now on.
  void group(const std::string& heading);

  /// `names` is such as "-o,--output"; `kind` names the value in --help, such as "FILE".
  void flag(const std::string& names, bool& target, const std::string& help);
  void option(const std::string& names, const std::string& kind, const Reader& read, const std::string& help);
  void option(const std::string& names, const std::string& kind, std::string& target, const std::string& help);
  void option(const std::string& names, const std::string& kind, std::optional<std::string>& target,
              const std::string& help);
  void option(const std::string& names, const std::string& kind, std::optional<double>& target,
              const std::string& help);
  void option(const std::string& names, const std::string& kind, std::optional<std::size_t>& target,
              const std::string& help);
  /// Three numbers in one argument.
  void option(const std::string& names, const std::string& kind, std::optional<Vec3>& target, const std::string& help);
  /// May be repeated, with one value each time.
  void option(const std::string& names, const std::string& kind, std::vector<std::string>& target,
              const std::string& help);
  /// What `target` holds now is shown as the default.
  void choice(const std::string& names, std::string& target, std::vector<std::string> choices, const std::string& help);
  void positionals(const std::string& name, std::vector<std::string>& target, const std::string& help);
  /// At most one of these options, which have been added already, may be given.
  void exclusive(const std::vector<std::string>& names);

  /// An exit code if the program is done: it has shown its help or version, or was used wrongly.
  std::optional<int> parse(int argc, char** argv);
  bool given(const std::string& name) const;
  /// The values of the options that take a FILE or a DIR.
  std::vector<std::filesystem::path> named_files() const;
  /// Reports a wrong use, and gives the exit code for it.
  int usage_error(std::string_view message) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace d3map::tools
