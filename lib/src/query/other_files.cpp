#include "query/other_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/escape.hpp"
#include "base/os.hpp"
#include "base/text.hpp"

namespace d3map::query {
namespace {

using game::EntityMention;

std::string place_of(const assets::TextFile& file, const char* at) {
  const Error place = file.source.error_at(at, {});
  return fmt::format("{}:{}:{}", file.location, place.line, place.column);
}

/// A reverb is filed under a location's `location` key, and only without one under its name.
bool names_an_entity(const EntityMention& mention, const LevelState& level) {
  if (mention.form != EntityMention::Form::reverb) return true;
  const game::Spawn* const spawn = level.named(mention.name);
  return spawn != nullptr && !spawn->find("location") &&
         (spawn->is_a("idLocationEntity") || (spawn->engine_class.empty() && spawn->class_matches("*location*")));
}

/// Empty if the place can be given the new name.
std::string_view reason_to_leave(const EntityMention& mention, std::string_view new_name, bool may_edit) {
  std::error_code ignored;
  if (!may_edit) return "only --in-place and --diff change other files";
  if (mention.is_of_game) return "the file may be one of the game's, and mean an entity of another map";
  if (mention.is_shared) return "other maps use the file too, so it may mean an entity of theirs";
  if (!std::filesystem::is_regular_file(mention.file->location, ignored)) return "the file lies in a pk4";
  if (!mention.is_verbatim) return "the name is not written there as it is";
  if (new_name.find('\\') != std::string_view::npos) return "a backslash would need an escape there";
  return {};
}

bool is_identifier(std::string_view name) {
  return !base::is_digit(name.front()) && std::ranges::all_of(name, base::is_word_character);
}

Result<FileEdit> edit_file(const std::string& location, std::vector<const EntityMention*> places,
                           std::string_view new_name) {
  const Result<base::Bytes> bytes = base::read_file(location);
  if (!bytes) return bytes.error();
  FileEdit edit{location, std::string(bytes->view()), {}, places.size()};
  std::ranges::sort(places, {}, &EntityMention::begin);
  std::size_t copied = 0;
  for (const EntityMention* place : places) {
    if (place->begin < copied || place->end > edit.before.size() ||
        edit.before.compare(place->begin, place->end - place->begin, place->name) != 0)
      return Error{"the file has changed since it was read", location};
    const std::string_view quote = place->is_quoted || is_identifier(new_name) ? "" : "\"";
    edit.after.append(edit.before, copied, place->begin - copied).append(quote).append(new_name).append(quote);
    copied = place->end;
  }
  edit.after.append(edit.before, copied);
  return edit;
}

/// Where the text has `"name"` or `$name`, whatever surrounds it.
std::vector<const char*> spellings_in(std::string_view text, std::string_view name) {
  std::vector<const char*> found;
  for (std::size_t at = text.find(name, 1); at != std::string_view::npos; at = text.find(name, at + name.size())) {
    const char before = text[at - 1], after = at + name.size() < text.size() ? text[at + name.size()] : '\0';
    if (before == '"' ? after == '"' : before == '$' && !base::is_word_character(after)) found.push_back(&text[at]);
  }
  return found;
}

}  // namespace

OtherFiles::OtherFiles(const LevelState& level) : mentions_(level.files().entity_mentions()) {
  std::erase_if(mentions_, [&](const EntityMention& mention) { return !names_an_entity(mention, level); });
  for (std::size_t i = 0; i < mentions_.size(); ++i)
    if (!mentions_[i].is_computed) by_name_[mentions_[i].name].push_back(i);
  std::set<std::string_view> seen;
  for (const assets::Script* script : level.files().scripts())
    for (const auto& text : script->files)
      if (text->is_own() && seen.insert(text->location).second) scripts_.push_back(text.get());
}

std::vector<std::string> OtherFiles::places_naming(std::string_view name) const {
  std::vector<std::string> places;
  if (const auto found = by_name_.find(name); found != by_name_.end())
    for (const std::size_t index : found->second)
      places.push_back(place_of(*mentions_[index].file, mentions_[index].at));
  return places;
}

Result<OtherFiles::Renaming> OtherFiles::rename(std::string_view old_name, std::string_view new_name,
                                                bool may_edit) const {
  Renaming renaming;
  std::map<std::string, std::vector<const EntityMention*>> places_by_file;
  std::set<std::string> understood;
  const std::string head = std::string(old_name) + "_head";
  for (const EntityMention& mention : mentions_) {
    const auto leave = [&](std::string_view what) {
      renaming.left.push_back(fmt::format("{} {}", place_of(*mention.file, mention.at), what));
    };
    if (mention.is_computed && !mention.name.empty() && old_name.starts_with(mention.name))
      leave(fmt::format("builds a name from {}, which may have been this one", base::in_quotes(mention.name)));
    if (!mention.is_computed && mention.name == head)
      leave(fmt::format("names {}: change it too if it means this entity's head", base::in_quotes(head)));
    if (mention.name != old_name) continue;
    understood.insert(place_of(*mention.file, mention.at));
    if (mention.is_computed) continue;
    if (const std::string_view reason = reason_to_leave(mention, new_name, may_edit); reason.empty())
      places_by_file[mention.file->location].push_back(&mention);
    else
      leave(fmt::format("still names {}, as {}", base::in_quotes(old_name), reason));
  }
  // Such as a string that is kept in a variable, or code that a condition or a syntax error hides.
  for (const assets::TextFile* script : scripts_)
    for (const char* at : spellings_in(script->source.text(), old_name))
      if (const std::string place = place_of(*script, at); !understood.contains(place))
        renaming.left.push_back(
            fmt::format("{} still has {}: change it too if it means this entity", place, base::in_quotes(old_name)));

  for (auto& [location, places] : places_by_file) {
    Result<FileEdit> edit = edit_file(location, std::move(places), new_name);
    if (!edit) return edit.error();
    renaming.edits.push_back(*std::move(edit));
  }
  return renaming;
}

}  // namespace d3map::query
