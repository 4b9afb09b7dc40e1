#include "query/unused.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "d3query/modes.hpp"

namespace d3map::tools {
namespace {

struct Mission {
  std::shared_ptr<const assets::Game> game;
  d3map::game::Reach reach;
  std::vector<std::string> map_paths;
};

/// What the mission's other maps use is not unused.
void add_note_on_other_maps(const Mission& mission, std::vector<std::string>& notes) {
  for (const assets::GameFile* file : mission.game->files()) {
    const auto is_it = [&](const std::string& path) { return base::ends_ignoring_case(path, '/' + file->path); };
    if (file->in_mission && base::matches_glob(file->path, "maps/*.map") &&
        std::ranges::none_of(mission.map_paths, is_it))
      notes.push_back(file->location + " was not named, so what only it uses is listed too");
  }
}

Result<MapReport> report_on(const Mission& mission, const std::string& path, const std::string& title,
                            const Request& request) {
  query::Unused unused = query::list_unused(mission.reach, *mission.game);
  Answer answer{std::move(unused.table), "unused"};
  if (const Status whole = mission.game->status(); !whole) return Error{whole.error().message, path};
  answer.summary = {{"count", answer.table.rows.size()}, {"bytes", static_cast<std::int64_t>(unused.bytes)}};
  if (!answer.table.rows.empty())
    answer.footer = fmt::format("{} unused, {} bytes in all ({:.1f} MiB)\n", answer.table.rows.size(), unused.bytes,
                                static_cast<double>(unused.bytes) / (1 << 20));
  answer.amount = static_cast<double>(answer.table.rows.size());
  if (const Status arranged = arrange(answer.table, request); !arranged) return arranged.error();
  add_note_on_other_maps(mission, answer.notes);
  answer.notes.push_back(
      fmt::format("{}: check before you delete; this cannot see names that a script puts together from short parts{}",
                  path, mission.game->is_whole() ? "" : ", nor what replaces or is named by the absent base game"));
  return render(std::move(answer), Map(), path, title, request);
}

}  // namespace

int report_unused(const Request& request, const Workspace& workspace) {
  std::deque<Mission> missions;
  Workspace folders{workspace.options, workspace.project};
  for (const MapSource& input : workspace.sources) {
    const Result<Level> loaded = workspace.project.load(input);
    const auto game = loaded ? level::Access::contents(*loaded).game : nullptr;
    // Without this map, what it uses would be called unused.
    if (!loaded || game->sources().mission.empty()) {
      const Error error = loaded ? Error{"--unused needs a map in a mission's folder, as in mission/maps/", input.name}
                                 : loaded.error();
      folders.sources = {input};
      return report_on_sources(folders, {}, [&](const MapSource&, Details&) { return Result<MapReport>(error); });
    }
    auto mission = std::ranges::find_if(
        missions, [&](const Mission& each) { return each.game->sources().mission == game->sources().mission; });
    if (mission == missions.end()) {
      missions.push_back({game, d3map::game::Reach(*game, d3map::game::Depth::everything)});
      mission = missions.end() - 1;
      mission->reach.add_mission();
      folders.sources.push_back({.name = base::path_text(game->sources().mission)});
    }
    const Status added = level::run_checked(*loaded, level::Detail::text,
                                            [&](const LevelState& level) { query::add_level(mission->reach, level); });
    if (!added) return trouble(added.error());
    mission->map_paths.push_back(base::path_text(std::filesystem::absolute(input.file).lexically_normal()));
  }
  return report_on_sources(folders, {csv_header(query::unused_columns, request)},
                           [&](const MapSource& folder, Details&) {
                             return report_on(missions[static_cast<std::size_t>(&folder - folders.sources.data())],
                                              folder.name, missions.size() > 1 ? folder.name : "", request);
                           });
}

}  // namespace d3map::tools
