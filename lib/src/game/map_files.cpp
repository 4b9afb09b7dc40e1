#include "game/map_files.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/paths.hpp"
#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "doomscript/dialect.hpp"
#include "game/mission_graph.hpp"

namespace d3map::game {
namespace {

namespace fs = std::filesystem;

const assets::GameFile* find_in_mission(const assets::Game& game, const fs::path& file, const std::string& entry) {
  if (game.sources().mission.empty() || file.empty()) return nullptr;
  std::error_code ignored;
  const auto full = [&](const fs::path& path) { return fs::absolute(path, ignored).lexically_normal(); };
  const assets::GameFile* const found =
      game.file(entry.empty() ? base::path_text(full(file).lexically_relative(full(game.sources().mission))) : entry);
  return found != nullptr && found->in_mission ? found : nullptr;
}

bool may_be_stock(const assets::GameFile& file, const doomscript::Dialect& dialect, const assets::Game& game) {
  if (base::same_ignoring_case(file.path, dialect.custom_script)) return false;
  if (file.in_base || game.knows_every_file()) return file.in_base;
  return dialect.custom_script.empty() || base::matches_glob(file.path, "*/tdm_*");
}

/// The scripts that run with another map too.
std::unordered_set<const assets::GameFile*> shared_scripts(const assets::Game& game, const assets::GameFile* map) {
  const auto& scripts = game.shared<assets::Scripts>();
  std::unordered_set<const assets::GameFile*> shared;
  const auto add = [&](const assets::Script& script) {
    for (const auto& text : script.files) shared.insert(text->file);
  };
  std::vector<const assets::GameFile*> others = game.shared<MissionGraph>().maps();
  std::erase(others, map);
  for (const assets::GameFile* other : others)
    if (const assets::Script* const script = scripts.of_map(other->path)) add(*script);
  if (!others.empty()) std::ranges::for_each(scripts.of_mission(), add);
  return shared;
}

}  // namespace

MapFiles::MapFiles(const assets::Game& game, const fs::path& file, const std::string& entry)
    : game_(game), map_(find_in_mission(game, file, entry)) {
  if (file.empty()) return;
  const auto& scripts = game.shared<assets::Scripts>();
  if (map_ != nullptr) {
    script_ = scripts.of_map(map_->path);
  } else if (entry.empty()) {
    loose_script_ = scripts.compile_loose(fs::path(file).replace_extension(".script"));
  }
  if (!facts::reads_reverbs(game.profile())) return;
  const assets::GameFile* const reverbs = game.file("efxs/" + base::path_text(file.stem()) + ".efx");
  if (reverbs == nullptr || !reverbs->in_mission) return;
  reverb_file_ = game.shared<MissionGraph>().text_of(*reverbs);
  if (reverb_file_ != nullptr) reverbs_ = assets::parse_reverbs(reverb_file_->source, game.profile());
}

std::vector<const assets::Script*> MapFiles::scripts() const {
  std::vector<const assets::Script*> all;
  if (script() != nullptr) all.push_back(script());
  for (const assets::Script& each : game_.shared<assets::Scripts>().of_mission()) all.push_back(&each);
  return all;
}

const doomscript::Program& MapFiles::program() const {
  return script() != nullptr ? script()->program : game_.shared<assets::Scripts>().program();
}

std::vector<EntityMention> MapFiles::entity_mentions() const {
  using Form = EntityMention::Form;
  std::vector<EntityMention> mentions;
  const auto shared = scripts().empty() ? std::unordered_set<const assets::GameFile*>() : shared_scripts(game_, map_);
  std::set<std::pair<const assets::GameFile*, std::size_t>> seen;
  const doomscript::Dialect dialect = doomscript::dialect_of(game_.profile());
  for (const assets::Script* each : scripts()) {
    for (const doomscript::Mention& mention : each->report.mentions) {
      const bool is_variable = mention.kind == doomscript::MentionKind::entity_variable;
      const doomscript::Literal& name = mention.name;
      const assets::TextFile& text = each->file_of(name.place);
      if ((!is_variable && mention.kind != doomscript::MentionKind::entity) || !text.is_own()) continue;
      if (text.file != nullptr && !seen.emplace(text.file, name.place.begin).second) continue;
      const bool is_of_game = each != script() && (!each->is_surely_loaded || may_be_stock(*text.file, dialect, game_));
      // A copy of the map that includes its script does not make that script another map's.
      const bool is_main = each == script() && name.place.file == 0;
      mentions.push_back({is_variable ? Form::variable : Form::argument, name.text, &text, each->text_at(name.place),
                          name.place.begin, name.place.end, name.is_verbatim, name.is_quoted, mention.is_computed,
                          !is_main && shared.contains(text.file), is_of_game});
    }
  }
  for (const std::string_view name : reverbs_.names) {
    const base::SourceText& source = reverb_file_->source;
    const auto begin = static_cast<std::size_t>(name.data() - source.text().data());
    mentions.push_back({Form::reverb, std::string(name), reverb_file_, name.data(), begin, begin + name.size(),
                        source.encoding() == base::Encoding::plain, name.data()[-1] == '"'});
  }
  return mentions;
}

}  // namespace d3map::game
