#include "pack/compiled_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/escape.hpp"
#include "base/profile_facts.hpp"
#include "format/compiled.hpp"
#include "format/geometry_crc.hpp"
#include "game/aas.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"

namespace d3map::pack {
namespace {

using game::Spawn;

struct PathNeeds {
  explicit PathNeeds(const LevelState& level) {
    const bool sizes_known = level.game().entity_class("aas_types") != nullptr;
    for (const Spawn& spawn : level.spawns()) {
      if (spawn.modes == 0) continue;
      const std::string_view size = spawn.value("use_aas");
      if (!spawn.find("use_aas") && !spawn.keys_known()) {
        if (of_unknown_size == nullptr && spawn.kind() == EntityKind::ai) of_unknown_size = &spawn;
      } else if (!size.empty() && (spawn.engine_class.empty() || spawn.is_a("idAI")) &&
                 (sizes_known ? game::is_aas_size(level.game(), size) : size.starts_with("aas"))) {
        first_of_size.try_emplace(base::to_lower(size), &spawn);
      }
    }
  }

  std::map<std::string, const Spawn*> first_of_size;
  /// The first AI whose class the game data does not describe.
  const Spawn* of_unknown_size = nullptr;
};

class CompiledCheck {
 public:
  CompiledCheck(const LevelState& level, const Item& map, Contents& contents, std::vector<SkippedRule>& skipped)
      : level_(level),
        map_(map),
        contents_(contents),
        skipped_(skipped),
        stem_(map.path.substr(0, map.path.rfind('.'))),
        needs_(level) {}

  std::vector<Finding> run() {
    if (const Item* proc = contents_.find(stem_ + ".proc"))
      check_model_names(*proc);
    else if (!has_binary("bproc"))
      report("compiled-missing", map_, "it has no .proc file, so the game cannot load it");
    if (contents_.find(stem_ + ".cm") == nullptr && !has_binary("bcm"))
      report("compiled-missing", map_, "it has no .cm file, so nothing shows that it was compiled as it is now");
    check_paths();
    check_checksums();
    return std::move(findings_);
  }

 private:
  void report(std::string check, const Item& at, std::string message) {
    const std::string_view name = std::string_view(stem_).substr(stem_.find('/') + 1);
    std::string remedy = fmt::format("Run `dmap {}` in the game's console.", name);
    if (check == "compiled-missing" && findings_.empty() && contents_.find(stem_ + ".proc") == nullptr)
      remedy += fmt::format(" If it is no part of the release, add --exclude {}.", base::in_quotes(map_.path));
    findings_.push_back(fault(std::move(check), at.location(), std::move(message), std::move(remedy)));
  }

  /// RBDOOM turns the compiled files into binary ones, and loads those too.
  bool has_binary(std::string_view extension) const {
    return facts::reads_generated_files(level_.profile()) &&
           contents_.find(fmt::format("generated/{}.{}", stem_, extension)) != nullptr;
  }

  void check_paths() {
    for (const auto& [size, ai] : needs_.first_of_size)
      if (contents_.find(stem_ + "." + size) == nullptr)
        report("compiled-missing", map_,
               fmt::format("it has no .{} file, so {} cannot find its way", size, scene::describe(ai->entity)));
    if (needs_.of_unknown_size == nullptr) return;
    if (needs_.first_of_size.empty() && contents_.starting(stem_ + ".aas").empty())
      report("compiled-missing", map_,
             fmt::format("it has no .aas file, so {} cannot find its way",
                         scene::describe(needs_.of_unknown_size->entity)));
    else
      skipped_.push_back({"compiled-missing", "only in part: the sizes of AI are known only with the base game", true});
  }

  void check_checksums() {
    if (!format::is_geometry_crc_exact(level_.map()) || !facts::geometry_crc_known(level_.profile()))
      return skipped_.push_back({"compiled-stale", "the game's checksum of this map cannot be worked out exactly"});
    const std::uint32_t crc = format::geometry_crc(level_.map());
    for (const Item* item : contents_.starting(stem_ + ".")) {
      const std::string extension = base::to_lower(item->path.substr(stem_.size() + 1));
      if (extension != "cm" && (!extension.starts_with("aas") || extension.find('.') != std::string::npos)) continue;
      const Result<base::Bytes> start = item->read_start(format::compiled_header_bytes);
      const std::optional<std::uint32_t> stored = start ? format::stored_crc(start->view()) : std::nullopt;
      if (stored && (stored == crc || crc == 0)) continue;
      if (extension != "cm" && needs_.of_unknown_size == nullptr && !needs_.first_of_size.contains(extension))
        contents_.leave_out(*item, "old paths for a size of AI that the map does not have");
      else
        report("compiled-stale", *item, stored ? "it was compiled from other geometry" : "it is not what dmap writes");
    }
  }

  /// The checksum leaves out names, though a brush entity finds its compiled model by its name.
  void check_model_names(const Item& proc) {
    const Result<base::Bytes> text = proc.read();
    if (!text || (!text->view().starts_with("mapProcFile") && !text->view().starts_with("PROC")))
      return report("compiled-stale", proc, text ? "it is not what dmap writes" : text.error().message);
    const std::vector<std::string_view> names = format::proc_model_names(text->view());
    const auto is_orphan = [&](std::string_view name) {
      return !name.starts_with("_area") && level_.names().spellings(name).empty();
    };
    const auto orphan = std::ranges::find_if(names, is_orphan);
    if (orphan == names.end()) return;
    const game::NameSet compiled(names.begin(), names.end());
    for (const Spawn& spawn : level_.spawns())
      if (spawn.modes != 0 && spawn.entity.child_count() > 0 && !scene::is_worldspawn(spawn.entity) &&
          !spawn.entity.name().empty() && !compiled.contains(spawn.entity.name()))
        return report("compiled-stale", proc,
                      fmt::format("it has no model for {}, but one named {} that the map has no more",
                                  scene::describe(spawn.entity), base::in_quotes(*orphan)));
  }

  const LevelState& level_;
  const Item& map_;
  Contents& contents_;
  std::vector<SkippedRule>& skipped_;
  /// Such as "maps/keep".
  std::string stem_;
  PathNeeds needs_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> check_compiled_files(const LevelState& level, const Item& map, Contents& contents,
                                          std::vector<SkippedRule>& skipped) {
  return CompiledCheck(level, map, contents, skipped).run();
}

}  // namespace d3map::pack
