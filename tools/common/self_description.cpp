#include "common/self_description.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace d3map::tools {
namespace {

std::string joined_by(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : separator).append(part);
  return text;
}

/// With a backslash before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

/// The words that an option takes, with spaces between them; empty if it takes anything.
std::string choices_of(const OptionDescription& option) {
  std::string words = option.value;
  const bool literal = std::ranges::none_of(words, [](char c) { return c >= 'A' && c <= 'Z'; });
  std::ranges::replace(words, '|', ' ');
  return literal ? words : "";
}

std::string roff(std::string_view text) {
  std::string result = "\\&";
  for (const char c : text)
    result += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : c == '\n' ? "\n\\&" : std::string(1, c);
  return result;
}

std::string man_page(const ToolDescription& tool) {
  std::string page = fmt::format(
      ".TH {0} 1 \"\" \"d3map {1}\"\n.SH NAME\n{0} \\- {2}\n.SH SYNOPSIS\n.B {0}\n[OPTIONS] {3}\n.SH OPTIONS\n",
      tool.name, tool.version, roff(tool.summary), tool.operands);
  std::string group = "Options";
  for (const OptionDescription& option : tool.options) {
    if (option.group != group) page += ".SS " + roff(group = option.group) + '\n';
    page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(joined_by(option.names, ", ")), roff(option.value),
                        roff(option.help));
  }
  return page + ".SH EXIT STATUS\n0: fine. 1: findings, a failed assertion or budget, or differences.\n" +
         "2: wrong usage, or a file that could not be read or written.\n.SH EXAMPLES\n.nf\n" +
         roff(joined_by(tool.examples, "\n")) + "\n.fi\n.SH SEE ALSO\nThe manual in share/doc/d3map/docs.\n";
}

std::string bash_completion(const ToolDescription& tool) {
  std::string cases;
  std::vector<std::string> names;
  for (const OptionDescription& option : tool.options) {
    names.push_back(joined_by(option.names, " "));
    if (const std::string choices = choices_of(option); !choices.empty())
      cases += fmt::format("    {}) words='{}' ;;\n", joined_by(option.names, "|"), choices);
  }
  return fmt::format(
      "_{0}() {{\n  local words=\n  [[ $2 == -* ]] && words='{1}'\n  case $3 in\n{2}  esac\n"
      "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}}\ncomplete -o default -F _{0} {0}\n",
      tool.name, joined_by(names, " "), cases);
}

std::string zsh_completion(const ToolDescription& tool) {
  std::string script = "#compdef " + tool.name + "\n_arguments";
  for (const OptionDescription& option : tool.options) {
    const std::string choices = choices_of(option);
    const std::string value = option.value.empty() ? ""
                              : choices.empty()    ? ":value:_files"
                                                   : ":value:(" + choices + ")";
    for (const std::string& name : option.names)
      script += fmt::format(" \\\n  \"*{}[{}]{}\"", name, escaped(option.help, "[]\"$`\\"), value);
  }
  return script + " \\\n  '*:map:_files'\n";
}

std::string fish_completion(const ToolDescription& tool) {
  std::string script;
  for (const OptionDescription& option : tool.options) {
    script += "complete -c " + tool.name;
    for (const std::string& name : option.names)
      script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    if (!option.value.empty()) script += choices_of(option).empty() ? " -r" : " -x -a '" + choices_of(option) + "'";
    script += " -d '" + escaped(option.help, "'\\") + "'\n";
  }
  return script;
}

std::string powershell_text(std::string_view text) {
  std::string result = "'";
  for (const char c : text) result.append(c == '\'' ? 2 : 1, c);
  return result + "'";
}

/// Where the script offers nothing, PowerShell offers files.
std::string powershell_completion(const ToolDescription& tool) {
  std::string options, choices;
  for (const OptionDescription& option : tool.options)
    for (const std::string& name : option.names) {
      options += fmt::format("    ,('{}', {})\n", name, powershell_text(option.help));
      if (const std::string words = choices_of(option); !words.empty())
        choices += fmt::format("    '{}' {{ {} }}\n", name, powershell_text(words));
    }
  return fmt::format(R"(Register-ArgumentCompleter -Native -CommandName {0}, {0}.exe -ScriptBlock {{
  param($word, $command, $cursor)
  $options = @(
{1}  )
  $before = $command.CommandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursor }} | Select-Object -Last 1
  $choices = switch -CaseSensitive ("$before") {{
{2}  }}
  if ($choices) {{ $options = -split $choices | ForEach-Object {{ , ($_, $_) }} }}
  elseif (-not $word.StartsWith('-')) {{ return }}
  $options | Where-Object {{ $_[0].StartsWith($word) }} | ForEach-Object {{
    [System.Management.Automation.CompletionResult]::new($_[0], $_[0], 'ParameterValue', $_[1])
  }}
}}
)",
                     tool.name, options, choices);
}

}  // namespace

std::string describe(const ToolDescription& tool, std::string_view kind) {
  return (kind == "man"    ? man_page
          : kind == "bash" ? bash_completion
          : kind == "zsh"  ? zsh_completion
          : kind == "fish" ? fish_completion
                           : powershell_completion)(tool);
}

}  // namespace d3map::tools
