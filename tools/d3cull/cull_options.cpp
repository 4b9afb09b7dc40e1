#include "d3cull/cull_options.hpp"

#include <algorithm>
#include <limits>

#include "measure/camera_path.hpp"

namespace d3map::tools {
namespace {

constexpr std::size_t most_views = 100000;

std::string name_of(Question question) {
  constexpr std::array names{"a single view", "--path", "--survey", "--light", "--lights", "--ray"};
  return names.at(static_cast<std::size_t>(question));
}

/// An option that is silently ignored could pass a map that its user believes to be checked.
std::optional<std::string> misplaced_option(const CommandLine& command_line, Question question) {
  using enum Question;
  const std::vector<std::pair<std::vector<std::string>, std::vector<Question>>> uses{
      {{"--eye", "--from", "--viewpos"}, {view, ray}},
      {{"--angles", "--look-at"}, {view, ray, path}},
      {{"--far"}, {view, ray, path, survey}},
      {{"--fov", "--aspect", "--near", "--doors", "--max-triangles", "--max-batches", "--max-lights"},
       {view, path, survey}},
      {{"--portals"}, {view, path, survey, light, lights}},
      {{"--no-hidden", "--no-tools"}, {view, path, light, ray}},
      {{"--frames", "--speed"}, {path}},
      {{"--svg"}, {view}},
      {{"--views", "--all-floors"}, {survey}},
      {{"--explain"}, {view, survey}},
      {{"--top"}, {view, survey, lights}},
      {{"--max-surface-lights"}, {lights}},
  };
  for (const auto& [options, questions] : uses) {
    if (std::ranges::count(questions, question) > 0) continue;
    for (const std::string& option : options) {
      if (!command_line.given(option)) continue;
      std::string complaint = option + " has no effect on " + name_of(question) + "; it is for ";
      for (const Question each : questions) complaint += (each == questions.front() ? "" : ", ") + name_of(each);
      return complaint;
    }
  }
  return std::nullopt;
}

}  // namespace

void CullOptions::add_to(CommandLine& command_line) {
  add_map_inputs(command_line, common);
  camera.add_to(command_line);
  command_line.group("Culling");
  command_line.flag("--portals", portals, "Narrow the view through the visportals, as the renderer does");
  command_line.choice("--doors", doors, {"open", "closed"},
                      "With --portals or --survey: whether doors shut their portals");
  command_line.flag("--no-hidden", no_hidden, "Leave out hidden entities");
  command_line.flag("--no-tools", no_tools, "Leave out what has only tool materials, such as caulk and clip");
  command_line.option("--svg", "PATH", svg, "Also draw a plan with the frustum, what was kept and what was culled");
  command_line.flag("--explain", explain,
                    "Rank what makes the view heavy; with --survey, the view with most triangles");

  command_line.group("Instead of one view");
  command_line.option("--path", "NAME|FILE", path,
                      "Fly along a spline, a chain of path nodes or a file of getviewpos lines");
  command_line.option("--frames", "N", frames, "With --path: how many frames (default: one every 32 units)");
  command_line.option("--speed", "UNITS", speed, "With --path and --time: units flown in a second (default: 140)");
  command_line.flag("--survey", survey, "Look around from all over the map, and rank the worst views");
  command_line.option("--views", "N", views, "With --survey: how many views at most (default: 2000)");
  command_line.flag("--all-floors", all_floors, "With --survey: also where the player cannot get to");
  command_line.option("--light", "NAME", light, "List what this light touches");
  command_line.flag("--lights", lights, "Rank lights by cost, and surfaces by the number of lights on them");
  command_line.option("--top", "N", top, "Rows in each ranking; 0 for all (default: 5 for --survey, else 10)");
  command_line.flag("--ray", ray, "Give the first thing that the middle of the view hits");
  command_line.exclusive({"--path", "--survey", "--light", "--lights", "--ray"});
  time.add_to(command_line);

  command_line.group("Budgets (exit 1 if one is exceeded; default: [budgets] in d3map.toml)");
  command_line.option("--max-triangles", "N", max_triangles, "Drawn triangles in a view");
  command_line.option("--max-batches", "N", max_batches, "Estimated draw batches in a view");
  command_line.option("--max-lights", "N", max_lights, "Lights in a view");
  command_line.option("--max-surface-lights", "N", max_surface_lights, "With --lights: lights on one surface");
  add_common_options(command_line, common, {"text", "json", "csv"});
}

Question CullOptions::question() const {
  if (path) return Question::path;
  if (survey) return Question::survey;
  if (light) return Question::light;
  if (lights) return Question::lights;
  return ray ? Question::ray : Question::view;
}

std::optional<std::string> CullOptions::complaint(const CommandLine& command_line) const {
  for (const auto& found : {misplaced_option(command_line, question()), camera.complaint(), time.complaint()})
    if (found) return found;
  if (command_line.given("--doors") && !portals && !survey) return "--doors needs --portals";
  if (top && question() == Question::view && !explain) return "--top has no effect on a single view without --explain";
  if (explain && common.format == "csv") return "--explain has several tables, so it needs --format text or json";
  if (svg && (svg->empty() || *svg == "-" || *svg == common.output)) return "--svg needs a file of its own";

  if (command_line.given("--speed") && !time.seconds) return "--speed needs --time";
  if (!(*speed >= 0.001)) return "--speed must be positive";
  if (frames && (*frames == 0 || *frames > measure::most_frames))
    return "--frames must be from 1 to " + std::to_string(measure::most_frames);
  if (views && (*views == 0 || *views > most_views)) return "--views must be from 1 to " + std::to_string(most_views);
  return std::nullopt;
}

std::size_t CullOptions::rows(std::size_t by_default) const {
  return top == 0U ? std::numeric_limits<std::size_t>::max() : top.value_or(by_default);
}

}  // namespace d3map::tools
