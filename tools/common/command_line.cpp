#include "common/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/program.hpp"
#include "base/suggest.hpp"
#include "common/log.hpp"
#include "common/self_description.hpp"

namespace d3map::tools {

using Complaint = std::optional<std::string>;

static int print(std::string_view text) {
  base::OutputFile output = base::OutputFile::standard_output();
  output.write(text);
  return finish(output, exit_ok);
}

static bool names_a_file(const std::string& kind) { return kind.find("FILE") != std::string::npos || kind == "DIR"; }

struct CommandLine::State {
  CLI::App app;
  std::vector<std::string> examples;
  std::string description_kind;

  /// The examples are no footer, which newer versions of CLI11 would wrap.
  std::string help() const {
    std::string text = app.help();
    text.erase(text.find_last_not_of('\n') + 1);
    text += "\n\nExamples:\n";
    for (const std::string& example : examples) text += "  " + example + '\n';
    return text;
  }

  ToolDescription description() const {
    ToolDescription tool{app.get_name(), D3MAP_VERSION, app.get_description(), {}, {}, examples};
    for (const CLI::Option* option : app.get_options()) {
      if (!option->nonpositional()) {
        tool.operands = option->get_name(true);
        continue;
      }
      OptionDescription& described = tool.options.emplace_back();
      for (const std::string& name : option->get_snames()) described.names.push_back('-' + name);
      for (const std::string& name : option->get_lnames()) described.names.push_back("--" + name);
      if (option->get_items_expected_min() > 0) described.value = option->get_type_name();
      described.help = option->get_description();
      described.group = option->get_group() == "OPTIONS" ? "Options" : option->get_group();
    }
    return tool;
  }

  CLI::Option* add(const std::string& names, const std::string& kind, const Reader& read, const std::string& help) {
    const auto take = [names, read, is_file = names_a_file(kind)](const CLI::results_t& values) {
      for (const std::string& value : values)
        if (const Complaint complaint = read(is_file ? base::true_spelling(value) : value))
          throw CLI::ValidationError(names.substr(names.rfind(',') + 1),
                                     *complaint + ", not " + base::in_quotes(value));
      return true;
    };
    return app.add_option(names, CLI::callback_t(take), help)
        ->type_name(kind)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }

  std::string unknown_argument() const {
    const std::vector<std::string> rest = app.remaining();
    const std::string wrong = rest.empty() ? "" : rest.front().substr(0, rest.front().find('='));
    std::vector<std::string> known;
    for (const CLI::Option* option : app.get_options())
      for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    const std::optional<std::string_view> meant = base::nearest_name(wrong, known);
    return "unknown argument " + wrong + (meant ? "; did you mean " + std::string(*meant) + "?" : "");
  }
};

CommandLine::CommandLine(std::string name, std::string description, std::vector<std::string> examples)
    : state_(std::make_unique<State>()) {
  CLI::App& app = state_->app;
  state_->examples = std::move(examples);
  app.description(std::move(description));
  app.set_version_flag("--version", name + " " D3MAP_VERSION);
  app.name(std::move(name));
  app.allow_windows_style_options(false);
  choice("--generate", state_->description_kind, {"man", "bash", "zsh", "fish", "powershell"},
         "Print the man page or a shell's completion script");
}

CommandLine::~CommandLine() = default;

std::string_view CommandLine::version() { return D3MAP_VERSION; }
const std::string& CommandLine::name() const { return state_->app.get_name(); }

void CommandLine::group(const std::string& heading) { state_->app.option_defaults()->group(heading); }

void CommandLine::flag(const std::string& names, bool& target, const std::string& help) {
  state_->app.add_flag_callback(names, [&target] { target = true; }, help);
}

void CommandLine::option(const std::string& names, const std::string& kind, const Reader& read,
                         const std::string& help) {
  state_->add(names, kind, read, help);
}

void CommandLine::option(const std::string& names, const std::string& kind, std::string& target,
                         const std::string& help) {
  const auto read = [&target](const std::string& value) -> Complaint {
    target = value;
    return std::nullopt;
  };
  state_->add(names, kind, read, help);
}

void CommandLine::option(const std::string& names, const std::string& kind, std::optional<std::string>& target,
                         const std::string& help) {
  const auto read = [&target](const std::string& value) -> Complaint {
    target = value;
    return std::nullopt;
  };
  state_->add(names, kind, read, help);
}

void CommandLine::option(const std::string& names, const std::string& kind, std::optional<double>& target,
                         const std::string& help) {
  const auto read = [&target](const std::string& value) -> Complaint {
    target = base::whole_number(value);
    if (target) return std::nullopt;
    return value.find(',') == std::string::npos ? "needs a number" : "needs a number with a decimal point";
  };
  state_->add(names, kind, read, help);
}

void CommandLine::option(const std::string& names, const std::string& kind, std::optional<std::size_t>& target,
                         const std::string& help) {
  const auto read = [&target](const std::string& value) -> Complaint {
    const std::optional<double> number = base::whole_number(value);
    if (!number || *number < 0 || *number > 1e15 || *number != std::floor(*number))
      return "needs a whole number from 0 up";
    target = static_cast<std::size_t>(*number);
    return std::nullopt;
  };
  state_->add(names, kind, read, help);
}

void CommandLine::option(const std::string& names, const std::string& kind, std::optional<Vec3>& target,
                         const std::string& help) {
  const auto read = [&target](const std::string& value) -> Complaint {
    std::array<double, 4> v{};
    std::string_view rest = value;
    if (!base::is_list_of_numbers(value) || base::take_numbers(rest, v) != 3)
      return "needs three numbers in one argument, such as \"128 -64 32.5\"";
    target = Vec3(v[0], v[1], v[2]);
    return std::nullopt;
  };
  state_->add(names, kind, read, help);
}

void CommandLine::option(const std::string& names, const std::string& kind, std::vector<std::string>& target,
                         const std::string& help) {
  const auto read = [&target](const std::string& value) -> Complaint {
    target.push_back(value);
    return std::nullopt;
  };
  state_->add(names, kind, read, help)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void CommandLine::choice(const std::string& names, std::string& target, std::vector<std::string> choices,
                         const std::string& help) {
  std::string listed;
  for (const std::string& each : choices) listed += (listed.empty() ? "" : "|") + each;
  const auto read = [&target, listed, choices = std::move(choices)](const std::string& value) -> Complaint {
    if (std::find(choices.begin(), choices.end(), value) == choices.end()) return "needs one of " + listed;
    target = value;
    return std::nullopt;
  };
  state_->add(names, listed, read, target.empty() ? help : help + " (default: " + target + ")");
}

void CommandLine::positionals(const std::string& name, std::vector<std::string>& target, const std::string& help) {
  // Not CLI11's own list conversion, which would split a file name such as "[a,b]".
  const auto take = [&target](const CLI::results_t& values) {
    target.clear();
    for (const std::string& value : values)
      std::ranges::move(base::expand_wildcards(value), std::back_inserter(target));
    return true;
  };
  state_->app.add_option(name, CLI::callback_t(take), help)
      ->expected(0, CLI::detail::expected_max_vector_size)
      ->allow_extra_args()
      ->type_name("");
}

void CommandLine::exclusive(const std::vector<std::string>& names) {
  for (std::size_t i = 0; i < names.size(); ++i)
    for (std::size_t j = 0; j < i; ++j) state_->app.get_option(names[i])->excludes(names[j]);
}

std::optional<int> CommandLine::parse(int argc, char** argv) {
  try {
    std::vector<std::string> arguments = base::program_arguments(argc, argv);
    // CLI11 takes them from the back.
    std::ranges::reverse(arguments);
    state_->app.parse(arguments);
    if (!state_->description_kind.empty()) return print(describe(state_->description(), state_->description_kind));
    return std::nullopt;
  } catch (const CLI::CallForVersion& version) {
    return print(std::string(version.what()) + '\n');
  } catch (const CLI::CallForHelp&) {
    return print(state_->help());
  } catch (const CLI::ExtrasError&) {
    return usage_error(state_->unknown_argument());
  } catch (const CLI::ParseError& error) {
    return usage_error(error.what());
  }
}

bool CommandLine::given(const std::string& name) const { return state_->app.count(name) > 0; }

std::vector<std::filesystem::path> CommandLine::named_files() const {
  std::vector<std::filesystem::path> files;
  for (const CLI::Option* option : std::as_const(state_->app).get_options())
    if (names_a_file(option->get_type_name()))
      files.insert(files.end(), option->results().begin(), option->results().end());
  return files;
}

int CommandLine::usage_error(std::string_view message) const {
  log_error(name() + ": " + std::string(message));
  log_error("Try " + name() + " --help.");
  return exit_trouble;
}

}  // namespace d3map::tools
