// Lints a mission, prints the areas of its maps, and converts each map to glTF.
//   audit OUTPUT_FOLDER MISSION [GAME]
#include <d3map/convert.hpp>
#include <d3map/lint.hpp>
#include <d3map/measure.hpp>
#include <iostream>

namespace {

d3map::Status audit(const d3map::Project& project, const d3map::MapSource& source,
                    const std::filesystem::path& folder) {
  d3map::Result<d3map::Level> level = project.load(source);
  if (!level) return level.error();

  const d3map::Result<d3map::LintReport> report = d3map::check_level(*level);
  if (!report) return report.error();
  for (const d3map::Finding& finding : report->findings)
    std::cout << to_string(finding) << " [" << finding.rule << "]\n";

  const d3map::Result<d3map::WorldReport> world = d3map::world_of(*level);
  if (!world) return world.error();
  std::cout << source.name << ": " << to_string(world->verdict) << ", " << world->areas.size() << " areas\n";
  for (const d3map::WorldReport::Area& area : world->areas)
    std::cout << "  " << (area.location.empty() ? "no location" : area.location) << ": " << area.light_sources
              << " lights\n";

  const std::filesystem::path mesh = folder / source.relative.filename().replace_extension(".glb");
  const auto converted = d3map::convert_level(std::move(*level), mesh, {.target = d3map::Target::glb});
  if (!converted) return converted.error();
  std::cout << "  wrote " << mesh << " with " << converted->losses.size() << " losses\n";
  return d3map::success;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    std::cerr << "usage: audit OUTPUT_FOLDER MISSION [GAME]\n";
    return 2;
  }
  const d3map::Result<d3map::Project> project = d3map::Project::open({.games = {argv + 3, argv + argc}});
  d3map::Status status = project ? d3map::Status(d3map::success) : project.error();
  if (project)
    for (const d3map::MapSource& source : project->find_maps({argv[2]}))
      if (status) status = audit(*project, source, argv[1]);
  if (!status) std::cerr << to_string(status.error()) << '\n';
  return status ? 0 : 2;
}
