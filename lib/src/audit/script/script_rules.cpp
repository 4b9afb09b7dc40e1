#include "audit/script/script_rules.hpp"

#include <algorithm>

#include "base/os.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"
#include "lint/rules/keys.hpp"

namespace d3map::audit {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_script = std::size_t{1} << 20;

bool is_lua(const fs::path& file) { return base::ends_ignoring_case(file.filename().string(), ".lua"); }

void run_rule(const Script& script, const std::string& id, const lint::Context& context, lint::Findings& out) {
  const std::vector<Node> entities(context.map().entities().begin(), context.map().entities().end());
  const Result<ScriptOutput> output = run_script(script, {&context, entities, {}, id});
  if (output) {
    for (const RuleRun& run : output->rules)
      if (run.rule.id == id) run.replay(out);
    return;
  }
  // Not merely skipped: a broken gate must not let a release through.
  lint::Finding& finding = out.add_to_map("the rule's script failed: " + output.error().message);
  finding.severity = lint::Severity::error;
  finding.remedy = "Repair the script, or turn the rule off.";
  finding.cause = "script failed";
  finding.place = {.path = script.path, .line = output.error().line, .column = output.error().column};
}

/// A pull request can name any path and plant any link, and a syntax error would quote what it leads to.
Result<Script> read_project_script(const fs::path& file, const fs::path& project) {
  std::error_code error, project_error;
  const fs::path real = fs::canonical(file, error),
                 root = fs::canonical(project.empty() ? "." : project, project_error);
  const bool within = !error && !project_error && std::ranges::mismatch(root, real).in1 == root.end();
  // One answer for all cases, so that it does not tell which files exist.
  if (!within || !is_lua(real) || !fs::is_regular_file(real, error))
    return Error{"there is no such .lua file within the folder of the configuration", file.generic_string()};
  return read_script(file);
}

Result<lint::Rules> rules_in(const Script& script) {
  Result<ScriptOutput> output = run_script(script, {});
  if (!output) return output.error();
  if (output->rules.empty()) return Error{"this file declares no rule", script.path};
  lint::Rules rules;
  const auto shared = std::make_shared<const Script>(script);
  for (RuleRun& run : output->rules) {
    run.rule.check = [shared, id = run.rule.id](const lint::Context& context, lint::Findings& out) {
      run_rule(*shared, id, context, out);
    };
    rules.push_back(std::move(run.rule));
  }
  return rules;
}

}  // namespace

Result<Script> read_script(const fs::path& file) {
  const auto refusal = [&](std::string message) { return Error{std::move(message), file.generic_string()}; };
  std::error_code error;
  if (const fs::path real = fs::canonical(file, error); !error && is_lua(file) && !is_lua(real))
    return refusal("this is a link to something that is not a .lua file");
  Result<base::Bytes> bytes = base::read_file(file);
  if (!bytes) return bytes.error();
  if (bytes->size() > largest_script) return refusal("a script can have at most 1 MB");
  const base::SourceText source(std::move(*bytes), {});
  std::string text(source.start(), source.text().data() + source.text().size());
  if (text.starts_with("#!")) text.replace(0, 2, "--");
  return Script{file.generic_string(), std::move(text)};
}

Result<lint::Registry> registry_with_scripts(const config::Settings& settings) {
  Result<lint::Registry> registry = lint::registry_for(settings);
  if (!registry) return registry;
  for (const fs::path& file : settings.scripts) {
    const Result<Script> script = read_project_script(file, settings.file.parent_path());
    Result<lint::Rules> rules = script ? rules_in(*script) : script.error();
    if (!rules) return rules.error();
    if (const Status added = registry->add("Scripts", std::move(*rules)); !added)
      return Error{added.error().message, script->path};
  }
  if (!settings.scripts.empty()) lint::accept_in_suppressions(*registry);
  return registry;
}

Result<lint::Plan> plan_with_scripts(const config::Settings& settings, const config::RuleChoice& last) {
  Result<lint::Registry> registry = registry_with_scripts(settings);
  if (!registry) return registry.error();
  return lint::make_plan(std::make_shared<const lint::Registry>(*std::move(registry)), settings, last);
}

lint::Report findings_of(ScriptOutput& output, const lint::Context& context) {
  lint::Plan plan;
  const auto add = [&](RuleRun& run) {
    run.rule.check = [&run](const lint::Context&, lint::Findings& out) { run.replay(out); };
    plan.steps.push_back({&run.rule});
  };
  add(output.top_level);
  std::ranges::for_each(output.rules, add);
  return lint::check(context, plan);
}

}  // namespace d3map::audit
