#include "fuzz/targets.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "assets/catalog.hpp"
#include "assets/declaration_parsers.hpp"
#include "assets/declaration_scanner.hpp"
#include "assets/game.hpp"
#include "assets/image_size.hpp"
#include "assets/mission_files.hpp"
#include "assets/model_parsers.hpp"
#include "base/encoding.hpp"
#include "base/undo_record.hpp"
#include "config/config_file.hpp"
#include "convert/conversion.hpp"
#include "d3map/measure.hpp"
#include "doomscript/compile.hpp"
#include "format/save.hpp"
#include "format/sidecar.hpp"
#include "lint/baseline.hpp"
#include "merge/merge.hpp"
#include "mesh/look.hpp"
#include "support/linting.hpp"
#include "support/map_text.hpp"
#include "support/reading.hpp"

namespace d3map::test {
namespace {

void require(bool holds, const std::string& property) {
  if (!holds) throw std::logic_error(property);
}

void fuzz_map(std::string_view bytes) {
  format::Reading whole = reading_of(bytes);
  const std::string content = describe(whole.map);
  const format::Reading in_sections = reading_of(bytes, 64);
  require(describe(in_sections.map) == content && in_sections.errors.size() == whole.errors.size(),
          "sections differ from one pass");
  if (!whole.errors.empty()) return;
  Map& map = whole.map;
  require(map_bytes(map) == bytes, "writing changed the bytes");

  for (std::size_t turn = bytes.size(); const Entity entity : map.entities())
    if (!entity.keys().empty())
      static_cast<void>(map.remove_key(entity, entity.keys()[turn++ % entity.keys().size()].key));
  // What these mean depends on what follows them, and the tools refuse an edit that changes it.
  const bool is_fragile =
      bytes.find('\\') != std::string_view::npos || std::ranges::any_of(whole.quirks, [](const format::Quirk& quirk) {
        return quirk.kind == format::QuirkKind::value_missing;
      });
  if (is_fragile) return;
  require(static_cast<bool>(format::checked_bytes(map)), "removing keys changed others");

  const std::optional<Entity> first = map.entity(0);
  if (!first || !map.set_key(*first, "name", "edited") || !map.insert(map.create_entity(), first)) return;
  if (const std::optional<Node> child = first->first_child())
    require(static_cast<bool>(map.remove(*child)), "cannot remove");
  if (const Result<Map> again = parse_map(map_bytes(map)); !again || again->node_count() != map.node_count())
    throw std::logic_error("an edit damaged the map");
}

/// Geometry, sealing, every rule and one conversion, on whatever parses.
void fuzz_pipeline(std::string_view bytes) {
  format::Reading reading = reading_of(bytes);
  const auto game = std::make_shared<const assets::Game>(reading.map.profile());
  Level level = level_of(std::move(reading), game);
  if (!check_level(level, {.select = std::vector<std::string>{"all"}}) || !level.syntax_errors().empty()) return;
  const std::size_t entities = measure_level(level)->entities;
  Scene scene(level.map());
  scene.visit(Camera().frustum(), [](const Viewable& /*viewable*/) {});
  scene.cast({.direction = {1, 0.3, -0.2}});
  scene.set_time(1.5);
  for (const Entity entity : level.map().entities())
    for (const LightVolume& light : scene.light_volumes(entity)) scene.visit(light, [](const Viewable& /*lit*/) {});

  const auto target = static_cast<Target>(bytes.size() % convert::target_names.size());
  const Result<convert::Converted> converted =
      convert::convert(std::move(level.map()), *game, {}, {.target = target}, "out");
  if (!converted || convert::is_mesh(target) || entities == 0) return;
  std::string text;
  for (const std::string& piece : converted->output.pieces) text += piece;
  const Result<Map> back = parse_map(text);
  require(static_cast<bool>(back), back ? "" : "the converted map does not parse: " + to_string(back.error()));
}

void fuzz_sidecar(std::string_view bytes) {
  const Result<format::Sidecar> sidecar = format::parse_sidecar(bytes);
  if (!sidecar) return;
  Map map = parsed(every_syntax);
  format::misfit(*sidecar, map);
  format::editor_data(*sidecar, map);
  require(map.remove(*map.primitive(1, 1)) && map.insert(map.create_entity(), map.entity(1)), "cannot edit");
  require(static_cast<bool>(format::parse_sidecar(format::remapped(*sidecar, map))), "remapping damaged the side file");
}

void fuzz_undo_record(std::string_view bytes) {
  const std::optional<base::UndoRecord> record = base::UndoRecord::parse(bytes);
  if (!record) return;
  const std::optional<base::UndoRecord> again = base::UndoRecord::parse(record->to_bytes());
  require(again && again->to_bytes() == record->to_bytes(), "the record does not read back");
}

template <typename... Assets>
void parse_as_each(const assets::Body& body, Assets... each) {
  (assets::parse(body, each), ...);
}

void dress_material(std::string_view body) {
  auto pixels = std::make_shared<const mesh::Image>(mesh::Image{2, 1, {{0, 9, 200, 255}, {255, 128, 0, 0}}});
  const assets::Material material{.coverage = static_cast<assets::Coverage>(body.size() % 3)};
  for (const auto& texture : mesh::look_of(material, mesh::read_stages(body)).textures)
    if (texture) mesh::run_image_program(texture->program, [&](std::string_view /*name*/) { return pixels; });
}

void fuzz_declarations(std::string_view bytes) {
  using namespace assets;
  const base::SourceText source{base::Bytes(bytes), "fuzz.def"};
  const Profile profile = bytes.size() % 2 == 0 ? Profile::doom3 : Profile::darkmod;
  Notes notes;
  for (const Declaration& found : scan_declarations(source, DeclarationType::material, profile).declarations) {
    dress_material(found.body);
    parse_as_each({source, found.body, profile, found.type, &notes}, ClassDef(), Material(), ModelDef(), Skin(),
                  Sound(), Particle(), Plain());
  }
  for (const Reference& reference : notes.references)
    require(source.contains(reference.at), "a reference has no place");
}

void fuzz_mission_files(std::string_view bytes) {
  using namespace assets;
  const base::SourceText source{base::Bytes(bytes), "fuzz.txt"};
  for (const NamesInFile& found :
       {parse_strings(source), parse_reverbs(source, Profile::doom3), parse_reverbs(source, Profile::darkmod),
        parse_starting_map(source), parse_map_sequence(source), parse_description(source)}) {
    for (const std::string_view name : found.names) require(source.contains(name.data()), "a name has no place");
    for (const Error& fault : found.faults) require(fault.line > 0, "a fault has no place");
  }
  for (const Reference& reference : parse_gui(source).references)
    require(source.contains(reference.at), "a reference has no place");
}

void fuzz_models(std::string_view bytes) {
  for (const char* path : {"a.ase", "a.lwo", "a.obj", "a.md5mesh"}) {
    const Result<assets::Model> model = assets::parse_model(base::Bytes(bytes), path);
    if (!model) continue;
    for (const assets::Surface& surface : model->surfaces)
      for (const std::array<std::uint32_t, 3>& triangle : surface.triangles)
        for (const std::uint32_t corner : triangle)
          require(corner < surface.positions.size(), "an index is out of range");
  }
}

void fuzz_image(std::string_view bytes) {
  const std::optional<assets::ImageSize> size = assets::parse_image_size(bytes);
  // The other formats are stb's.
  if (size && bytes.starts_with("DDS ")) mesh::decode_image(bytes);
}

void fuzz_catalog(std::string_view bytes) {
  Result<assets::Catalog> catalog = assets::parse_catalog(bytes, "fuzz.json");
  if (!catalog) return;
  require(static_cast<bool>(assets::parse_catalog(to_json(*catalog), "")), "a catalog does not read back");
  const assets::Game game({.catalog = std::make_shared<assets::Catalog>(std::move(*catalog))});
  for (const std::string& name : game.names(AssetKind::entity_class)) game.entity_class(name);
  for (const std::string& name : game.names(AssetKind::model)) game.model(name);
  for (const std::string& name : game.names(AssetKind::material)) game.editor_image_size(name);
}

void fuzz_baseline(std::string_view bytes) {
  if (const Result<lint::Baseline> baseline = lint::Baseline::parse(base::Bytes(bytes), "fuzz.json"))
    require(static_cast<bool>(lint::Baseline::parse(base::Bytes(baseline->to_json()), "")),
            "a baseline does not read back");
}

void fuzz_config(std::string_view bytes) {
  const Result<config::ConfigFile> file = config::ConfigFile::parse(base::Bytes(bytes), "mission/d3map.toml");
  if (!file) return;
  file->excludes("mission/maps/a.map", "maps/a.map");
  config::Settings settings = file->settings_for("mission/maps/a.map");
  settings.scripts.clear();
  if (const Result<lint::Registry> registry = lint::registry_for(settings))
    static_cast<void>(lint::make_plan(*registry, settings));
}

/// The bytes are compiled as a start-up script, again on top of what that declared, and without a game. A form feed
/// parts the script from a second one, which is both the definitions file and every file that is included.
void fuzz_doomscript(std::string_view bytes) {
  const std::size_t feed = std::min(bytes.find('\f'), bytes.size());
  const auto text_of = [&](const std::string& path) {
    return path == "a" ? bytes.substr(0, feed) : bytes.substr(feed);
  };
  const doomscript::ScriptFiles files{
      .read = [&](const std::string& path) { return std::optional<std::string>(text_of(path)); },
      .list = [](const std::string& folder) { return std::vector{folder + "/b.script"}; }};
  const auto compile = [&](const doomscript::Program& base) {
    doomscript::Compilation result = base.compile("a", files);
    for (const doomscript::Mention& mention : result.report.mentions) {
      const doomscript::Place& place = mention.name.place;
      const std::string_view text = text_of(result.report.files.at(place.file));
      if (mention.name.is_verbatim && base::detect_encoding(text) == base::Encoding::plain)
        require(text.substr(place.begin, place.end - place.begin) == mention.name.text, "a name is not at its place");
    }
    return result.program;
  };
  static const doomscript::Program absent_game = doomscript::Program::without_game(Profile::darkmod);
  compile(absent_game);
  const doomscript::Program startup = compile(doomscript::Program::of_engine(Profile::doom3));
  doomscript::Program::from_declarations(Profile::doom3, startup.declarations()).compile_addition("a", files);
}

/// Form feeds part the base, ours and theirs, and then their side files.
void fuzz_merge(std::string_view bytes) {
  std::array<std::string_view, 6> parts;
  for (std::string_view& part : parts) {
    part = bytes.substr(0, bytes.find('\f'));
    bytes.remove_prefix(std::min(bytes.size(), part.size() + 1));
  }
  static const auto game = std::make_shared<const assets::Game>();
  std::vector<merge::Version> versions;
  for (std::size_t i = 0; i < 3; ++i) {
    format::Reading reading = reading_of(parts.at(i));
    if (!reading.errors.empty()) return;
    Result<format::Sidecar> side_file = format::parse_sidecar(parts.at(i + 3));
    versions.push_back(
        {level_of(std::move(reading), game), side_file ? std::optional(std::move(*side_file)) : std::nullopt});
  }
  const std::array<std::optional<merge::Side>, 3> winners{std::nullopt, merge::Side::ours, merge::Side::theirs};
  const Result<merge::Merged> merged =
      merge::Merged::of(std::move(versions[0]), std::move(versions[1]), std::move(versions[2]),
                        {winners.at(parts[2].size() % winners.size())});
  const Result<std::string> text = merged ? merged->map_bytes() : merged.error();
  if (!text) return;
  const Result<Map> map = parse_map(*text);
  require(static_cast<bool>(map), "a merged map does not load");
  static_cast<void>(merged->find_damage());
  if (const std::optional<std::string> written = merged->side_file_bytes()) {
    const Result<format::Sidecar> side_file = format::parse_sidecar(*written);
    require(side_file && !format::misfit(*side_file, *map), "a merged side file does not fit its map");
  }
}

constexpr std::array targets{FuzzTarget{"config", fuzz_config},
                             FuzzTarget{"map", fuzz_map},
                             FuzzTarget{"pipeline", fuzz_pipeline},
                             FuzzTarget{"sidecar", fuzz_sidecar},
                             FuzzTarget{"undo_record", fuzz_undo_record},
                             FuzzTarget{"declarations", fuzz_declarations},
                             FuzzTarget{"mission_files", fuzz_mission_files},
                             FuzzTarget{"models", fuzz_models},
                             FuzzTarget{"image", fuzz_image},
                             FuzzTarget{"doomscript", fuzz_doomscript},
                             FuzzTarget{"catalog", fuzz_catalog},
                             FuzzTarget{"merge", fuzz_merge},
                             FuzzTarget{"baseline", fuzz_baseline}};

}  // namespace

std::span<const FuzzTarget> fuzz_targets() { return targets; }

}  // namespace d3map::test
