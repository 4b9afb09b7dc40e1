#include "assets/scripts.hpp"

#include <algorithm>
#include <unordered_set>

#include "assets/catalog.hpp"
#include "assets/search_path.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "doomscript/dialect.hpp"

namespace d3map::assets {
namespace {

using doomscript::Program;

bool is_script(const GameFile& file) { return base::ends_ignoring_case(file.path, ".script"); }

std::vector<const GameFile*> scripts_below(const Game& game, std::string_view folder) {
  const std::string start = file_key(folder) + '/';
  std::vector<const GameFile*> files = game.search_path().below(std::string_view(start).substr(0, start.find('/')));
  std::erase_if(files,
                [&](const GameFile* file) { return !is_script(*file) || !file_key(file->path).starts_with(start); });
  return files;
}

Program as_incomplete(const Program& program, Profile profile) {
  doomscript::Declarations declarations = program.declarations();
  declarations.is_complete = false;
  return Program::from_declarations(profile, declarations);
}

/// Gives one compilation its files, and keeps their texts.
class ScriptReader {
 public:
  enum class Role { whole_script, addition };

  /// `loose_folder` is that of a map outside the game's folders, and stands for `maps/`.
  explicit ScriptReader(const Game& game, std::optional<std::filesystem::path> loose_folder = std::nullopt)
      : game_(game), loose_folder_(std::move(loose_folder)) {}

  Script compile(const Program& program, const std::string& path, Role role = Role::whole_script) {
    const doomscript::ScriptFiles files{.read = [&](const std::string& each) { return read(each); },
                                        .exists = [&](const std::string& each) { return may_exist(each); },
                                        .list = [&](const std::string& folder) { return list(folder); }};
    doomscript::Compilation compiled =
        role == Role::addition ? program.compile_addition(path, files) : program.compile(path, files);
    return {std::move(compiled), std::move(texts_)};
  }

 private:
  std::unique_ptr<const TextFile> read_loose(const std::string& path) const {
    if (!loose_folder_ || !base::starts_ignoring_case(path, "maps/")) return nullptr;
    const std::filesystem::path file = *loose_folder_ / path.substr(path.rfind('/') + 1);
    Result<base::Bytes> bytes = base::read_file(file);
    if (!bytes) return nullptr;
    return std::unique_ptr<const TextFile>(new TextFile{{*std::move(bytes), path}, base::path_text(file)});
  }

  std::optional<std::string> read(const std::string& path) {
    std::unique_ptr<const TextFile> text = read_loose(path);
    if (const GameFile* file = text ? nullptr : game_.file(path)) text = read_text_file(game_, *file);
    if (!text) return std::nullopt;
    const base::SourceText& source = texts_.emplace_back(std::move(text))->source;
    return source.encode(std::string(source.text()));
  }

  bool may_exist(const std::string& path) const {
    return loose_folder_ || !game_.knows_every_file() || game_.file(path) != nullptr;
  }

  std::vector<std::string> list(const std::string& folder) const {
    std::vector<std::string> paths;
    for (const GameFile* file : scripts_below(game_, folder)) paths.push_back(file->path);
    return paths;
  }

  const Game& game_;
  std::optional<std::filesystem::path> loose_folder_;
  std::vector<std::unique_ptr<const TextFile>> texts_;
};

bool has_errors_in_game(const Script& script) {
  return std::ranges::any_of(script.report.problems, [&](const doomscript::Problem& problem) {
    return problem.is_error() && !script.file_of(problem.place).is_own();
  });
}

}  // namespace

std::string with_extension(std::string_view path, std::string_view extension) {
  const std::size_t dot = path.find_last_of("./");
  return std::string(dot != std::string_view::npos && path[dot] == '.' ? path.substr(0, dot) : path).append(extension);
}

const char* Script::text_at(const doomscript::Place& place) const {
  const base::SourceText& source = file_of(place).source;
  // The game cannot read UTF-16 at all, so a place in it need only be near.
  const std::size_t offset = source.encoding() == base::Encoding::plain ? place.begin : place.begin / 2;
  return source.text().data() + std::min(offset, source.text().size());
}

std::vector<const GameFile*> Scripts::mission_files() const {
  const std::string_view main = doomscript::dialect_of(game_.profile()).main_script;
  std::vector<const GameFile*> files = scripts_below(game_, main.substr(0, main.find('/')));
  std::erase_if(files, [](const GameFile* file) { return !file->in_mission; });
  return files;
}

Scripts::Startup Scripts::compile_startup() const {
  const Profile profile = game_.profile();
  const doomscript::Dialect dialect = doomscript::dialect_of(profile);
  const Catalog* const catalog = game_.sources().catalog.get();
  Startup startup{Program::without_game(profile)};
  std::unordered_set<const GameFile*> included;
  const auto keep = [&](Script script) -> const Script& {
    for (const auto& text : script.files) included.insert(text->file);
    return startup.scripts.emplace_back(std::move(script));
  };

  const GameFile* const main = game_.file(dialect.main_script);
  bool has_read_all = false;
  if (main != nullptr && !main->location.empty()) {
    const Script& script = keep(ScriptReader(game_).compile(Program::of_engine(profile), main->path));
    // The game accepts its own scripts, so an error there is our gap, and may have cost declarations.
    startup.program = has_errors_in_game(script) ? as_incomplete(script.program, profile) : script.program;
    has_read_all = std::ranges::all_of(script.report.includes, &doomscript::Include::is_found);
  } else if (catalog != nullptr && catalog->scripts &&
             doomscript::dialect_of(catalog->profile).main_script == dialect.main_script) {
    startup.program = Program::from_declarations(profile, *catalog->scripts);
  }

  const GameFile* const custom = dialect.custom_script.empty() ? nullptr : game_.file(dialect.custom_script);
  const auto may_replace = [&](const GameFile* file) {
    if (has_read_all || file == custom || included.contains(file)) return false;
    // The Dark Mod includes the scripts of add-ons by a pattern.
    if (game_.knows_every_file()) return file->replaces || base::matches_glob(file->path, "*/tdm_user_addons*");
    return dialect.custom_script.empty() || base::matches_glob(file->path, "*/tdm_*");
  };
  const std::vector<const GameFile*> own = mission_files();
  if (std::ranges::any_of(own, may_replace)) startup.program = as_incomplete(startup.program, profile);
  if (custom != nullptr && custom->in_mission && !included.contains(custom))
    startup.program =
        keep(ScriptReader(game_).compile(startup.program, custom->path, ScriptReader::Role::addition)).program;
  for (const GameFile* file : own) {
    if (!may_replace(file)) continue;
    keep(ScriptReader(game_).compile(Program::without_game(profile), file->path, ScriptReader::Role::addition));
    startup.scripts.back().is_surely_loaded = false;
  }
  return startup;
}

const Scripts::Startup& Scripts::startup() const {
  return startup_.get([this] { return compile_startup(); });
}

std::span<const Script> Scripts::of_mission() const {
  if (mission_files().empty()) return {};
  return startup().scripts;
}

const Script* Scripts::of_map(std::string_view map) const {
  const GameFile* const file = game_.file(with_extension(map, ".script"));
  if (file == nullptr || file->location.empty()) return nullptr;
  const Script& script = of_maps_.get(file->path, [&] { return ScriptReader(game_).compile(program(), file->path); });
  return script.files.empty() ? nullptr : &script;
}

std::optional<Script> Scripts::compile_loose(const std::filesystem::path& script) const {
  if (std::error_code ignored; !std::filesystem::is_regular_file(script, ignored)) return std::nullopt;
  Script compiled =
      ScriptReader(game_, script.parent_path()).compile(program(), "maps/" + base::path_text(script.filename()));
  if (compiled.files.empty()) return std::nullopt;
  return compiled;
}

}  // namespace d3map::assets
