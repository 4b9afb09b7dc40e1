#include "merge/merge.hpp"

#include <fmt/format.h>

#include <array>

#include "format/dialect.hpp"
#include "format/line_ends.hpp"
#include "format/save.hpp"
#include "format/translation.hpp"
#include "format/writer.hpp"
#include "merge/damage.hpp"
#include "merge/layers.hpp"
#include "merge/markers.hpp"
#include "merge/side_file.hpp"
#include "scene/placement.hpp"

namespace d3map::merge {

struct Work {
  Version base;
  /// Its map becomes the result, and then holds text of theirs.
  Version ours;
  Version theirs;

  Lineages lineages;
  std::optional<Suspects> suspects;
  std::optional<format::EditorData> editor_data;
  std::vector<Conflict> conflicts;
  std::vector<Renaming> renamings;
  std::vector<Error> warnings;
};

namespace {

std::string_view text_of(const Version& version) { return scene::source(version.level.map()).text(); }

bool has_same_bytes(const Version& a, const Version& b) {
  return text_of(a) == text_of(b) && scene::source(a.level.map()).encoding() == scene::source(b.level.map()).encoding();
}

void read_anew(Version& version, std::string_view text) {
  level::Contents& contents = level::Access::contents(version.level);
  contents.state.reset();
  contents.reading = format::read_leniently(base::Bytes(text), version.level.map().path());
}

/// Text of theirs is copied as it is, so it must first have the line ends and the characters of ours.
void spell_like(const Map& ours, Version& version) {
  const base::SourceText &model = scene::source(ours), &source = scene::source(version.level.map());
  const bool is_wide = source.encoding() != base::Encoding::plain;
  const bool must_recode = is_wide != (model.encoding() != base::Encoding::plain) && !base::is_ascii(source.text());
  if (must_recode || source.line_end() != model.line_end()) {
    std::string text =
        format::with_line_ends({source.start(), source.text().data() + source.text().size()}, model.line_end());
    const bool model_is_utf8 = base::is_valid_utf8(model.text()) && !base::is_ascii(model.text());
    if (must_recode && !is_wide) text = base::to_valid_utf8(text);
    if (must_recode && is_wide && !model_is_utf8) text = base::to_one_byte(text).value_or(text);
    read_anew(version, text);
  }
  version.level.map().set_profile(ours.profile());
}

Status check_mergeable(const Work& work) {
  for (const Version* version : {&work.base, &work.ours, &work.theirs})
    if (format::notation_of(version->level.map()) != format::Notation::text)
      return Error{"only map text can be merged: d3convert makes that of .mapx and JSON", version->level.map().path()};
  const Map &ours = work.ours.level.map(), &theirs = work.theirs.level.map();
  const bool spelt_alike = ours.version().has_value() == theirs.version().has_value() &&
                           ours.version().value_or(0) == theirs.version().value_or(0);
  if (spelt_alike || has_same_bytes(work.base, work.theirs)) return success;
  const auto version_of = [](const Map& map) {
    return map.version() ? fmt::format("Version {}", *map.version()) : "no Version";
  };
  return Error{fmt::format("ours has {} and theirs {}: convert one side with d3convert, and merge again",
                           version_of(ours), version_of(theirs)),
               ours.path()};
}

/// Two maps without a common past still have one world.
void give_base_a_world(Work& work) {
  const std::optional<Entity> world = work.ours.level.map().entity(0);
  if (work.base.level.map().root().child_count() == 0 && world && scene::is_worldspawn(*world))
    read_anew(work.base, "Version 2\n{\n\"classname\" \"worldspawn\"\n}\n");
}

std::optional<format::EditorData> editor_data_of(const Version& version, std::vector<Error>& warnings) {
  if (!version.side_file) return std::nullopt;
  std::optional<Error> fault = format::misfit(*version.side_file, version.level.map());
  if (!fault) return format::editor_data(*version.side_file, version.level.map());
  fault->message += "; what this side did to layers and groups is left out";
  warnings.push_back(std::move(*fault));
  return std::nullopt;
}

const format::Sidecar* model_side_file(const Work& work) {
  return work.ours.side_file ? &*work.ours.side_file : work.theirs.side_file ? &*work.theirs.side_file : nullptr;
}

/// Whether git would leave a side file that gives a node other layers than it should have.
bool leaves_wrong_side_file(const Work& work, const EditorVersions& versions, const Plan& plan, SideFileFate fate) {
  const Map& result = work.ours.level.map();
  if (fate == SideFileFate::written || fate == SideFileFate::unknown) return fate == SideFileFate::unknown;
  const std::optional<format::Sidecar>& kept = (fate == SideFileFate::ours_stays ? work.ours : work.theirs).side_file;
  if (!kept) return false;
  // One that was wrong before can do no harm while lint still sees that it is.
  if (!versions.base && !versions.ours && !versions.theirs)
    return kept->layer_entries.size() + 1 == result.node_count() && plan.disputes.empty();
  return !describes(*kept, *work.editor_data, result);
}

Dispute side_file_dispute(const Map& result) {
  const Vec3 position = result.entity(0) ? position_of(*result.entity(0)) : Vec3(0);
  return {{Conflict::Kind::side_file, "the side file",
           "its layers are not merged yet. Run d3merge --finish before editing the map", std::nullopt, std::nullopt,
           std::nullopt, position}};
}

Status mark_conflicts(Work& work, Plan& plan, const EditorVersions& versions, SideFileFate fate) {
  Map& result = work.ours.level.map();
  const bool is_stale = leaves_wrong_side_file(work, versions, plan, fate);
  if (is_stale) plan.disputes.insert(plan.disputes.begin(), side_file_dispute(result));
  Result<std::vector<Node>> marked = add_markers(plan, result, work.lineages);
  if (!marked) return marked.error();
  if (work.editor_data && !marked->empty()) add_conflict_layer(*work.editor_data, *marked, work.lineages);

  // A stale side file is known by its number of nodes, so the markers must not make that come right.
  const std::optional<format::Sidecar>& kept = (fate == SideFileFate::theirs_stays ? work.theirs : work.ours).side_file;
  if (!is_stale || !kept || kept->layer_entries.size() + 1 != result.node_count()) return success;
  std::vector<Dispute> listed = std::exchange(plan.disputes, {side_file_dispute(result)});
  marked = add_markers(plan, result, work.lineages);
  plan.disputes = std::move(listed);
  return marked ? Status(success) : marked.error();
}

Status merge_levels(Work& work, const LevelState& base, const BySide<const LevelState*>& sides,
                    const Options& options) {
  BySide<std::optional<Branch>> branches;
  EditorVersions versions;
  base::parallel_for(3, [&](std::size_t task) {
    if (task < both_sides.size())
      return void(branches[both_sides[task]].emplace(base.map(), sides[both_sides[task]]->map()));
    versions.base = editor_data_of(work.base, work.warnings);
    versions.ours = editor_data_of(work.ours, work.warnings);
    versions.theirs = editor_data_of(work.theirs, work.warnings);
  });
  Plan plan{base, sides, {&*branches.ours, &*branches.theirs}, options.winner};
  find_twins(plan);
  plan_entities(plan);
  plan_primitives(plan);
  work.suspects.emplace(plan);

  Map& result = work.ours.level.map();
  Result<Lineages> lineages = apply(plan, result);
  if (!lineages) return lineages.error();
  work.lineages = std::move(*lineages);
  if (options.side_file == SideFileFate::theirs_stays) adopt_their_order(result, work.lineages);
  if (const format::Sidecar* model = model_side_file(work)) {
    std::vector<std::string> warnings;
    work.editor_data = merge_editor_data(versions, result, work.lineages, warnings);
    for (std::string& warning : warnings) work.warnings.push_back({std::move(warning), model->source->path()});
  }

  if (options.winner)
    for (Dispute& dispute : std::exchange(plan.disputes, {})) work.conflicts.push_back(std::move(dispute.conflict));
  if (Status marked = mark_conflicts(work, plan, versions, options.side_file); !marked) return marked;
  for (Dispute& dispute : plan.disputes) work.conflicts.push_back(std::move(dispute.conflict));
  work.renamings = std::move(plan.renamings);
  return success;
}

}  // namespace

std::string_view to_string(Side side) { return side == Side::ours ? "ours" : "theirs"; }

std::string_view to_string(Conflict::Kind kind) {
  constexpr std::array<std::string_view, 6> names{"key", "removal", "shape", "texture", "parent", "side-file"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view to_string(Damage::Kind kind) {
  constexpr std::array<std::string_view, 4> names{"leak", "link", "overlap", "emptied"};
  return names.at(static_cast<std::size_t>(kind));
}

Merged::Merged(std::unique_ptr<Work> work) : work_(std::move(work)) {}
Merged::Merged(Merged&&) noexcept = default;
Merged& Merged::operator=(Merged&&) noexcept = default;
Merged::~Merged() = default;

Result<Merged> Merged::of(Version base, Version ours, Version theirs, const Options& options) {
  // The result is made from ours, so this gives the bytes of the only side that has changed.
  if (options.side_file == SideFileFate::written && has_same_bytes(base, ours) && !has_same_bytes(base, theirs))
    std::swap(ours, theirs);
  auto work = std::make_unique<Work>(Work{std::move(base), std::move(ours), std::move(theirs)});
  if (const Status mergeable = check_mergeable(*work); !mergeable) return mergeable.error();
  give_base_a_world(*work);
  for (Version* version : {&work->base, &work->theirs}) spell_like(work->ours.level.map(), *version);

  const auto with = [](const Version& version, const auto& then) {
    return level::inspect<std::monostate>(version.level, level::Detail::text, then);
  };
  const Status merged = with(work->base, [&](const LevelState& old) {
    return with(work->theirs, [&](const LevelState& foreign) {
      return with(work->ours,
                  [&](const LevelState& own) { return merge_levels(*work, old, {&own, &foreign}, options); });
    });
  });
  if (!merged) return merged.error();
  return Merged(std::move(work));
}

const Map& Merged::map() const { return work_->ours.level.map(); }
const std::vector<Conflict>& Merged::conflicts() const { return work_->conflicts; }
const std::vector<Renaming>& Merged::renamings() const { return work_->renamings; }
const std::vector<Error>& Merged::warnings() const { return work_->warnings; }

Result<std::string> Merged::map_bytes() const {
  const base::SourceText& source = scene::source(map());
  if (scene::revision(map()) == 0) return source.encode(std::string(source.text()));
  std::string bytes = source.encode(format::renumbered_map_text(map()));
  if (const Status sound = format::check_reads_back(map(), bytes); !sound) return sound.error();
  return bytes;
}

std::optional<std::string> Merged::side_file_bytes() const {
  const format::Sidecar* model = model_side_file(*work_);
  if (model == nullptr) return std::nullopt;
  const auto text = [](const Version& version) { return version.side_file ? version.side_file->source->text() : ""; };
  const bool is_as_ours = scene::revision(map()) == 0 && work_->ours.side_file && !format::misfit(*model, map()) &&
                          (text(work_->theirs) == text(work_->base) || text(work_->theirs) == text(work_->ours));
  return is_as_ours ? model->source->encode(std::string(model->source->text()))
                    : side_file_like(*model, *work_->editor_data, map());
}

Result<std::vector<Damage>> Merged::find_damage() const {
  if (scene::revision(map()) == 0) return std::vector<Damage>();
  return merge::find_damage({*work_->suspects, work_->lineages, work_->ours.level, work_->theirs.level});
}

}  // namespace d3map::merge
