// The rules about what the graph of references leads to, beyond the assets that a map names itself.
#include <fmt/format.h>

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "assets/file_kinds.hpp"
#include "assets/lexer.hpp"
#include "base/escape.hpp"
#include "lint/mission_walk.hpp"
#include "lint/near_misses.hpp"

namespace d3map::lint {
namespace {

/// As references of its kind are compared: in lower case, without `dds/` or an extension.
std::string plain_name(std::string_view name) {
  const std::string key = assets::file_key(name);
  return assets::with_extension(key.starts_with("dds/") ? key.substr(key.find('/') + 1) : key, "");
}

/// For Game::shared(): the mission's own names, by kind, as a misspelt reference could have meant them.
class OwnNames {
 public:
  explicit OwnNames(const assets::Game& game) {
    const auto& graph = game.shared<game::MissionGraph>();
    for (const assets::GameFile* map : graph.maps()) {
      const std::string name = plain_name(map->path);
      maps_.insert(name.substr(name.rfind('/') + 1));
    }
    for (const auto& [key, thing] : graph.things_of_mission()) {
      const bool is_model = thing.declaration == nullptr && assets::is_model_path(key, game.profile());
      OfKind& names = by_kind_[is_model ? NameKind::model : filed_under(thing.kind())];
      const std::string name = plain_name(key);
      if (names.things.try_emplace(name, thing).second) names.near_misses.add(name);
    }
  }

  std::optional<std::string> meant_by(const Reference& reference, const game::Reach& reach) const {
    const auto names = by_kind_.find(filed_under(reference.kind));
    if (names == by_kind_.end()) return std::nullopt;
    const std::string wrong = plain_name(reference.name);
    for (const std::string_view name : names->second.near_misses.candidates(wrong)) {
      // A name that is in use elsewhere is as likely a variant of the game's, which the mapper has added.
      const bool is_unused = !reach.reaches(names->second.things.at(std::string(name)));
      if (is_in_folder_of_map(wrong) ? is_any_slip(wrong, name) : is_unused && is_slip_of_the_pen(wrong, name))
        return std::string(name);
    }
    return std::nullopt;
  }

 private:
  struct OfKind {
    std::unordered_map<std::string, game::Thing> things;
    NearMisses near_misses;
  };

  static NameKind filed_under(NameKind kind) { return kind == NameKind::particle ? NameKind::model : kind; }

  /// Such as `textures/<map>/`, in which the game has nothing.
  bool is_in_folder_of_map(const std::string& name) const {
    const std::size_t begin = name.find('/') + 1, end = name.find('/', begin);
    return begin != 0 && end != std::string::npos && maps_.contains(name.substr(begin, end - begin));
  }

  std::unordered_set<std::string> maps_;
  std::map<NameKind, OfKind> by_kind_;
};

void check_asset_typo(const LevelState& level, Findings& out) {
  if (level.game().knows_every_file() || level.game().sources().mission.empty()) return;
  const MissionWalk& walk = level.shared<MissionWalk>();
  std::map<std::pair<NameKind, std::string_view>, std::optional<std::string>> meant;
  walk.for_each_reference([&](const Visit& visit, const Reference& reference) {
    if (!reference.is_required && !(visit.is_map() && reference.kind == NameKind::entity_class)) return;
    const auto [known, is_new] = meant.try_emplace({reference.kind, reference.name});
    if (is_new && walk.graph().presence_of(reference, visit.thing.file) == game::Presence::unknown)
      known->second = level.game().shared<OwnNames>().meant_by(reference, walk.reach());
    if (known->second)
      walk.report(out, visit, reference,
                  describe_reference(visit, reference) + " is not in the mission" + did_you_mean(known->second));
  });
}

void check_keyword_unknown(const LevelState& level, Findings& out) {
  for (const Visit& visit : level.shared<MissionWalk>().reach().visits()) {
    if (visit.edges == nullptr) continue;
    for (const Error& word : visit.edges->unknown_words)
      add_in_file(out, {*visit.edges->source, visit.location, visit.is_of_mission}, word);
  }
}

/// Only blanks and comments differ.
bool have_same_words(const assets::Declared& a, const assets::Declared& b) {
  if (!a.body || !b.body) return false;
  for (assets::Lexer first(a.body->text), second(b.body->text);;) {
    const assets::Token word = first.next();
    if (word.text != second.next().text) return false;
    if (!word) return !second.next();
  }
}

void check_declaration_duplicate(const LevelState& level, Findings& out) {
  if (level.game().sources().mission.empty()) return;
  const assets::DeclarationIndex& index = level.game().declarations();
  for (const assets::Declared* declared : index.of_mission()) {
    const assets::Declared* const winner = index.find(declared->type, std::string(declared->name));
    if (winner == declared || declared->type == assets::DeclarationType::other || declared->at == nullptr) continue;
    const std::string subject = fmt::format("the {} {}", to_string(game::Thing{declared->file, declared}.kind()),
                                            base::in_quotes(declared->name));
    std::string place = winner->file->path;
    if (winner->file->in_mission && winner->at != nullptr)
      place += fmt::format(":{}", winner->body->source.position(winner->at).line);
    const bool is_copy = winner->file->in_mission && have_same_words(*declared, *winner);
    Draft& finding =
        add_in_file(out, {declared->body->source, declared->file->location, true}, declared->at,
                    fmt::format("{} is {} {}{}", subject,
                                is_copy ? "a copy of that in" : "ignored, since the game first reads that in",
                                winner->file->in_mission ? "" : "its own ", place),
                    subject);
    if (is_copy) finding.severity = Severity::info;
    if (!winner->file->in_mission) finding.remedy = "Rename it, or give its file a name that sorts before the game's.";
  }
}

/// For the kinds that a catalog of version 1 has, `Needs` says it all.
auto missing_of(std::initializer_list<NameKind> list) {
  return [kinds = std::vector(list)](const LevelState& level, Findings& out) {
    const bool is_in_every_catalog = kinds.front() == NameKind::image || kinds.front() == NameKind::sample;
    if (!is_in_every_catalog && !require_every_file(level, out)) return;
    for (const NameKind kind : kinds) level.shared<MissionWalk>().report_missing(out, kind);
  };
}

}  // namespace

Rules missing_file_rules() {
  constexpr Needs the_game{.whole_game = true};
  return {
      {.id = "image-missing",
       .summary = "A material of the mission names an image that does not exist",
       .why = "The game shows its default image, or black. This is the usual fault of a badly packed release. Another "
              "extension or a `dds/` copy counts as it does in the game. `qer_editorimage` is not checked, nor a "
              "material that nothing uses.",
       .remedy = "Correct the name, or add the image to the mission.",
       .needs = the_game,
       .check = missing_of({NameKind::image})},
      {.id = "sample-missing",
       .summary = "A sound shader or a subtitle of the mission names a sound file that does not exist",
       .why =
           "The game plays its default sound. An `.ogg` stands in for a `.wav` of the same name. A shader that nothing "
           "uses is not checked.",
       .remedy = "Correct the name, or add the file to the mission.",
       .needs = the_game,
       .check = missing_of({NameKind::sample})},
      {.id = "gui-missing",
       .summary = "A key, a readable, a material, a script or another GUI names a GUI that does not exist",
       .why = "The game shows a black panel that says \"Invalid GUI\". The name is a file's, with its extension.",
       .remedy = "Correct the name, or add the GUI to the mission.",
       .needs = the_game,
       .check = missing_of({NameKind::gui})},
      {.id = "xdata-missing",
       .summary = "`xdata_contents`, an `import` or a script names xdata that does not exist",
       .why = "The readable has no pages. The game reads only the `.xd` files that lie directly in `xdata/`.",
       .remedy = "Correct the name, or add the xdata to the mission.",
       .needs = the_game,
       .check = missing_of({NameKind::xdata})},
      {.id = "string-missing",
       .summary = "A `#str_` id is in no language file",
       .why =
           "The player sees the id in place of the text. The English files are searched, in exact case, since the game "
           "falls back on them. If the mission has none, its other languages count.",
       .remedy = "Correct the id, or add it to the mission's English strings.",
       .needs = the_game,
       .check = missing_of({NameKind::string})},
      {.id = "fx-missing",
       .summary = "A key, an animation or a script names an fx that is not declared",
       .why = "Nothing happens, and the game does not say why. Quake 4 and Prey are not checked.",
       .remedy = "Correct the name, or add the fx to the mission.",
       .needs = the_game,
       .check = missing_of({NameKind::fx})},
      {.id = "declaration-missing",
       .summary = "The mission's files name a class, an articulated figure, a table or subtitles that are not declared",
       .why = "A script spawns nothing, a class lacks the keys of its parent, an entity has no ragdoll, and a material "
              "with an unknown table becomes the default one.",
       .remedy = "Correct the name, or add the declaration to the mission.",
       .needs = the_game,
       .check = missing_of({NameKind::entity_class, NameKind::figure, NameKind::table, NameKind::subtitles})},
      {.id = "file-missing",
       .summary = "The mission's files name an animation, a video or an SRT file that does not exist",
       .why = "A missing animation breaks its whole model def. A video stays black, and a subtitle is not shown.",
       .remedy = "Correct the name, or add the file to the mission.",
       .needs = the_game,
       .check = missing_of({NameKind::file})},
      {.id = "asset-typo",
       .summary = "Without the base game: a name is nearly that of one of the mission's own assets",
       .why =
           "Only the game could tell that the name does not exist, but one slip away from an asset that nothing else "
           "uses, or from one in a folder with the map's name, it hardly will. Names that differ by a number or a last "
           "letter are not flagged otherwise. With the game, the rules about what is missing take over.",
       .remedy = "Correct the name.",
       .check = check_asset_typo},
  };
}

Rules declaration_rules() {
  return {
      {.id = "keyword-unknown",
       .summary = "A material, a sound shader or an fx has a word that the game is not known to take",
       .why = "The Dark Mod 2.13 replaces such a material or sound shader by the default one, but a newer version may "
              "know the word. In an fx it is skipped with a warning. A word that is surely wrong is `asset-broken`.",
       .remedy = "Correct or remove the word.",
       .check = check_keyword_unknown},
      {.id = "declaration-duplicate",
       .summary = "One of the mission's declarations is ignored, because another has its name",
       .why =
           "The first one that is read wins, in the order of the files' names, so changes to the other have no effect. "
           "An exact copy is only `info`. Overriding a declaration of the game is not flagged where it works.",
       .remedy = "Delete or rename one of the two.",
       .needs = {.whole_map = true},
       .check = check_declaration_duplicate},
  };
}

}  // namespace d3map::lint
