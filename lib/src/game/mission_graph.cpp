#include "game/mission_graph.hpp"

#include <algorithm>

#include "assets/file_kinds.hpp"
#include "assets/mission_files.hpp"
#include "assets/scripts.hpp"
#include "assets/strings.hpp"
#include "base/profile_facts.hpp"
#include "base/text.hpp"

namespace d3map::game {
namespace {

using assets::DeclarationType;
using assets::GameFile;

static_assert(static_cast<int>(NameKind::table) == static_cast<int>(DeclarationType::table));

bool is_gui_path(std::string_view path) {
  return base::ends_ignoring_case(path, ".gui") || base::ends_ignoring_case(path, ".guicode") ||
         base::ends_ignoring_case(path, ".pd");
}

template <typename T>
std::optional<Error> fault_of_body(const assets::Body& body) {
  T parsed;
  parse(body, parsed);
  return std::move(parsed.fault);
}

std::optional<Error> parse_for_notes(const assets::Body& body) {
  switch (body.type) {
    case DeclarationType::entity_class: return fault_of_body<assets::ClassDef>(body);
    case DeclarationType::material: return fault_of_body<assets::Material>(body);
    case DeclarationType::model_def: return fault_of_body<assets::ModelDef>(body);
    case DeclarationType::skin: return fault_of_body<assets::Skin>(body);
    case DeclarationType::sound: return fault_of_body<assets::Sound>(body);
    case DeclarationType::particle: return fault_of_body<assets::Particle>(body);
    default: return fault_of_body<assets::Plain>(body);
  }
}

void note_catalogued(const assets::Declared& declared, const assets::DeclarationIndex& index, assets::Notes& notes) {
  const std::string name(declared.name);
  if (declared.type == DeclarationType::entity_class) {
    const assets::ClassDef& def = *index.table<assets::ClassDef>().find(name);
    for (const std::string& parent : def.parents) notes.mention(NameKind::entity_class, parent, nullptr);
    for (const auto& [key, value] : def.keys) notes.add_key(key, value, nullptr);
  } else if (declared.type == DeclarationType::model_def) {
    const assets::ModelDef& def = *index.table<assets::ModelDef>().find(name);
    notes.mention(NameKind::model, def.parent, nullptr);
    notes.mention(NameKind::model, def.mesh, nullptr);
    notes.mention(NameKind::skin, def.skin, nullptr);
  } else if (declared.type == DeclarationType::skin) {
    for (const auto& [from, to] : index.table<assets::Skin>().find(name)->replacements)
      notes.mention(NameKind::material, to, nullptr);
  }
}

/// Gathers what one name may stand for.
class Resolver {
 public:
  Resolver(const assets::Game& game, std::string_view name)
      : game_(game), name_(name), canonical_(base::canonical_name(name)) {}

  std::vector<Thing> things;

  const std::string& canonical() const { return canonical_; }

  bool declaration(DeclarationType type, std::string_view suffix = {}) {
    const assets::Declared* const found = game_.declarations().find(type, canonical_ + std::string(suffix));
    if (found != nullptr) things.push_back({found->file, found});
    return found != nullptr;
  }
  void every_declaration() {
    for (int type = 0; type <= static_cast<int>(DeclarationType::other); ++type)
      declaration(static_cast<DeclarationType>(type));
  }
  bool file(std::string_view path) {
    const GameFile* const found = game_.file(path);
    if (found != nullptr) things.push_back({found});
    return found != nullptr;
  }
  void images() {
    for (const std::string& path : assets::image_paths(name_, game_.profile())) file(path);
  }
  void samples() {
    for (const std::string& path : assets::sample_paths(name_)) file(path);
  }
  /// With its collision model, and the other format that The Dark Mod falls back on.
  void model_files() {
    if (!assets::is_model_path(name_, game_.profile())) return;
    if (const assets::Model* const loaded = file(name_) ? nullptr : game_.model(name_)) file(loaded->file);
    file(assets::with_extension(name_, ".cm"));
  }

 private:
  const assets::Game& game_;
  std::string_view name_;
  std::string canonical_;
};

}  // namespace

std::optional<DeclarationType> declaration_type_of(NameKind kind) {
  return kind <= NameKind::table ? std::optional(static_cast<DeclarationType>(kind)) : std::nullopt;
}

NameKind Thing::kind() const {
  if (declaration != nullptr)
    return declaration->type == DeclarationType::other ? NameKind::any : static_cast<NameKind>(declaration->type);
  if (assets::is_image_path(file->path)) return NameKind::image;
  if (assets::is_sample_path(file->path)) return NameKind::sample;
  return is_gui_path(file->path) ? NameKind::gui : NameKind::file;
}

const assets::TextFile* MissionGraph::text_of(const GameFile& file) const {
  return texts_.get(file.path, [&] { return assets::read_text_file(game_, file); }).get();
}

Edges MissionGraph::read_declaration(const assets::Declared& declared) const {
  Edges edges;
  if (!declared.body) {
    note_catalogued(declared, game_.declarations(), edges);
    return edges;
  }
  assets::Body body = *declared.body;
  body.notes = &edges;
  edges.source = &body.source;
  if (std::optional<Error> fault = parse_for_notes(body)) {
    edges.faults.push_back(*std::move(fault));
    // Once it is mended, it needs all that it names.
    edges.mention_words(body.text);
  }
  return edges;
}

Edges MissionGraph::read_file(const GameFile& file) const {
  Edges edges;
  if (assets::is_model_path(file.path, game_.profile())) {
    const assets::Model* const model = game_.model(file.path);
    if (model != nullptr && model->fault) edges.faults.push_back(*model->fault);
    // A skin may stand in for any of them.
    for (std::size_t i = 0; model != nullptr && i < model->surfaces.size(); ++i)
      edges.mention(NameKind::material, model->surfaces[i].material, nullptr);
    if (model != nullptr && !model->surfaces.empty()) return edges;
    // A format that only the engine reads still spells out its materials.
    if (const Result<base::Bytes> bytes = game_.read(file)) edges.mention_paths(bytes->view());
    for (Reference& reference : edges.references) {
      reference.at = nullptr;
      if (const std::size_t root = reference.name.find("/base/"); root != std::string::npos)
        reference.name.erase(0, root + std::string_view("/base/").size());
    }
  } else if (const assets::TextFile* const gui = is_gui_path(file.path) ? text_of(file) : nullptr) {
    edges = {assets::parse_gui(gui->source), &gui->source};
  } else if (const assets::TextFile* const strings = assets::is_strings_path(file.path) ? text_of(file) : nullptr) {
    edges.faults = assets::parse_strings(strings->source).faults;
    edges.source = &strings->source;
  }
  return edges;
}

const Edges& MissionGraph::edges_of(Thing thing) const {
  const assets::Declared* const declared = thing.declaration;
  if (declared == nullptr) return edges_.get(thing.file->path, [&] { return read_file(*thing.file); });
  // Its address tells it from another of its name.
  return edges_.get(std::to_string(reinterpret_cast<std::uintptr_t>(declared)),
                    [&] { return read_declaration(*declared); });
}

bool MissionGraph::is_declared_in_mission(const std::string& canonical) const {
  const auto gather = [&] {
    std::unordered_set<std::string_view> names;
    for (const assets::Declared* declared : game_.declarations().of_mission()) names.insert(declared->name);
    return names;
  };
  return declared_names_.get(gather).contains(canonical);
}

std::vector<Thing> MissionGraph::resolve(const Reference& reference, const GameFile* from, Depth depth) const {
  const std::string& name = reference.name;
  Resolver find(game_, name);
  switch (reference.kind) {
    case NameKind::entity_class:
      find.declaration(DeclarationType::entity_class);
      find.declaration(DeclarationType::entity_class, "_mp");
      break;
    case NameKind::skin:
      if (!find.declaration(DeclarationType::skin)) find.declaration(DeclarationType::material);
      break;
    case NameKind::material:
      if (!find.declaration(DeclarationType::material)) find.images();
      break;
    case NameKind::sound:
      if (!find.declaration(DeclarationType::sound)) find.samples();
      break;
    case NameKind::model:
      find.declaration(base::ends_ignoring_case(name, ".prt") ? DeclarationType::particle : DeclarationType::model_def);
      find.model_files();
      break;
    case NameKind::image: find.images(); break;
    case NameKind::sample: find.samples(); break;
    case NameKind::gui:
      if (!find.file(name) && from != nullptr) find.file(from->path.substr(0, from->path.rfind('/') + 1) + name);
      break;
    case NameKind::file: find.file(name); break;
    case NameKind::string:
    case NameKind::function: break;
    case NameKind::any:
      if (depth == Depth::everything || is_declared_in_mission(find.canonical())) find.every_declaration();
      if (depth == Depth::mission && name.find('.') == std::string::npos) break;
      find.file(name);
      if (depth == Depth::mission) break;
      find.declaration(DeclarationType::entity_class, "_mp");
      find.model_files();
      find.images();
      find.samples();
      break;
    case NameKind::prefix:
      if (depth == Depth::mission) break;
      for (const std::string& start : {assets::file_key(name), "dds/" + assets::file_key(name)}) {
        const auto& things = things_of_mission();
        auto each = std::ranges::lower_bound(things, start, {}, &std::pair<std::string, Thing>::first);
        for (; each != things.end() && each->first.starts_with(start); ++each) find.things.push_back(each->second);
      }
      break;
    default: find.declaration(*declaration_type_of(reference.kind));
  }
  return std::move(find.things);
}

Presence MissionGraph::presence_of(const Reference& reference, const GameFile* from) const {
  const NameKind kind = reference.kind;
  const std::string& name = reference.name;
  const Profile profile = game_.profile();
  const bool is_built_in = name.starts_with('_') && (kind == NameKind::material || kind == NameKind::model);
  const bool is_found = kind == NameKind::string  ? game_.shared<assets::Strings>().has(name)
                        : kind == NameKind::model ? game_.has_model(name)
                                                  : !resolve(reference, from, Depth::mission).empty();
  if (is_found || is_built_in) return Presence::found;

  bool is_known = game_.knows_every_file();
  if (kind <= NameKind::particle || kind == NameKind::image || kind == NameKind::sample) is_known = game_.is_whole();
  if (kind == NameKind::fx || kind == NameKind::sample) is_known &= facts::fx_and_samples_known(profile);
  if (kind == NameKind::xdata || kind == NameKind::subtitles) is_known &= facts::has_missions(profile);
  // Of other files a catalog says nothing.
  if (kind == NameKind::file || kind == NameKind::gui)
    is_known &= !game_.sources().catalog || assets::is_named_by_path(name) || name.find('.') == std::string::npos;
  return is_known && kind < NameKind::function ? Presence::missing : Presence::unknown;
}

const std::vector<std::pair<std::string, Thing>>& MissionGraph::things_of_mission() const {
  return things_.get([&] {
    std::vector<std::pair<std::string, Thing>> things;
    const assets::DeclarationIndex& index = game_.declarations();
    for (const assets::Declared* declared : index.of_mission())
      if (declared->type == DeclarationType::other ||
          index.find(declared->type, std::string(declared->name)) == declared)
        things.emplace_back(assets::file_key(declared->name), Thing{declared->file, declared});
    for (const GameFile* file : game_.files())
      if (file->in_mission) things.emplace_back(assets::file_key(file->path), Thing{file});
    std::ranges::stable_sort(things, {}, &std::pair<std::string, Thing>::first);
    return things;
  });
}

std::vector<const GameFile*> MissionGraph::files_below(std::string_view top_folder) const {
  std::vector<const GameFile*> files = game_.search_path().below(top_folder);
  std::erase_if(files, [](const GameFile* file) { return !file->in_mission; });
  return files;
}

std::vector<const GameFile*> MissionGraph::maps() const {
  std::vector<const GameFile*> files = files_below("maps");
  std::erase_if(files, [](const GameFile* file) { return !base::ends_ignoring_case(file->path, ".map"); });
  return files;
}

}  // namespace d3map::game
