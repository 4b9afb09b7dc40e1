#include "mission/mission.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "assets/catalog.hpp"
#include "assets/game.hpp"
#include "base/words.hpp"

namespace d3map::test {

Mission::Mission() {
  write_files(folder, "g",
              whole_game({{"def/more.def", R"(entityDef worldspawn { "spawnclass" "idWorldspawn" }
                       entityDef info_location { "spawnclass" "idLocationEntity" }
                       entityDef trigger_once { "spawnclass" "idTrigger_Multi" }
                       entityDef atdm:location_settings { "spawnclass" "idEntity" "snd_silence" "" }
                       entityDef call_method { "spawnclass" "idTarget_CallObjectFunction" })"},
                          {"script/tdm_defs.script", "#define LOUD 2\n"},
                          {"script/tdm_main.script",
                           "#define LATE 3\nobject lamp { void on(); };\nvoid lamp::on() {}\nvoid stock() {}\n#include "
                           "\"script/tdm_custom_scripts.script\"\n"},
                          {"script/tdm_custom_scripts.script", "\n"},
                          {"strings/english.lang", "{ \"#str_02000\" \"Stock\" }"},
                          {"fx/stock.fx", "fx fx/sparks { }"},
                          {"xdata/stock.xd", "readables/stock { }"},
                          {"guis/stock.gui", "windowDef Desktop { }"}}));
  write_files(
      folder, "m",
      {{"darkmod.txt", "Title: The Inn\nDescription: A test.\nVersion: 1\nAuthor: Us\nRequired TDM Version: 2.12\n"},
       {"startingmap.txt", "inn\r\n"},
       {"maps/inn.map",
        world_text() +
            entity_text({{"classname", "book"},
                         {"name", "ledger"},
                         {"xdata_contents", "readables/ledger"},
                         {"inv_name", "#str_20001"}}) +
            entity_text({{"classname", "func_static"}, {"name", "drone"}, {"s_shader", "cellar_drone"}}) +
            entity_text({{"classname", "info_location"}, {"name", "cellar"}, {"ambient", "snd_cellar"}}) +
            entity_text(
                {{"classname", "atdm:location_settings"}, {"name", "settings"}, {"snd_cellar", "cellar_drone"}}) +
            entity_text({{"classname", "trigger_once"}, {"name", "alarm"}, {"call", "ring_bells"}})},
       {"maps/inn.script", "#include \"script/bells.script\"\nvoid main() {\n$ledger.hide();\n}\n"},
       {"script/bells.script", "void ring_bells() {\nsys.trigger($drone);\n}\n"},
       {"def/inn.def", R"(entityDef book { "inherit" "func_static" "model" "models/book.ase" })"},
       {"models/book.ase", ase_triangle("textures/inn/cover")},
       {"materials/inn.mtr", "textures/inn/cover {\n{\nblend diffusemap\nmap textures/inn/cover_d\n}\n}\n"},
       {"dds/textures/inn/cover_d.dds", "DDS "},
       {"sound/inn.sndshd", "cellar_drone {\nlooping\nsound/inn/drone.wav\n}\n"},
       {"sound/inn/drone.ogg", "OggS"},
       {"xdata/inn.xd",
        "readables/ledger {\n\"num_pages\" : \"1\"\n\"gui_page1\" : \"guis/page.gui\"\n\"page1_body\" : { \"A "
        "\\\"debt\\\".\" }\n}\n"},
       {"guis/page.gui", "windowDef Desktop {\nbackground \"textures/inn/cover\"\n}\n"},
       {"strings/fm/english.lang", "{\n\"#str_20001\" \"Ledger\"\n}\n"},
       {"efxs/inn.efx", "Version 2\neaxreverb \"cellar\" {\npreset CASTLE_SMALLROOM\n}\n"}});
}

void Mission::edit(const std::string& path, const std::string& from, const std::string& to) const {
  std::string text = read_text(folder / ("m/" + path));
  write(path, text.replace(text.find(from), from.size(), to));
}

void Mission::remove(const std::string& path) const { ASSERT_TRUE(std::filesystem::remove(folder / ("m/" + path))); }

void Mission::add_entity(const Keys& keys) const {
  write("maps/inn.map", read_text(folder / "m/maps/inn.map") + entity_text(keys));
}

void Mission::set_main(const std::string& statements) const {
  write("maps/inn.script", "#include \"script/bells.script\"\nvoid main() {\n" + statements + "\n}\n");
}

LintReport Mission::report(With with, const std::string& rules) const {
  ProjectOptions options{.profile = profile};
  if (with == With::game) options.games = {folder / "g"};
  if (with == With::catalog || with == With::old_catalog) {
    assets::Catalog catalog = make_catalog(assets::Game({.profile = profile, .folders = {folder / "g"}}));
    if (with == With::old_catalog) {
      catalog.version = 1;
      catalog.scripts.reset();
      std::erase_if(catalog.files,
                    [](const auto& file) { return file.path.ends_with(".gui") || file.path.ends_with(".script"); });
    }
    options.catalog = folder.write("catalog.json", to_json(catalog));
  }
  const Project project = *Project::open(options);
  const Level level = *project.load(project.find_maps({folder / "m/maps/inn.map"}).at(0));
  const std::vector<std::string_view> names = base::split_words(rules);
  Result<LintReport> checked = check_level(level, {.select = std::vector<std::string>(names.begin(), names.end())});
  if (!checked) throw std::runtime_error(to_string(checked.error()));
  return *std::move(checked);
}

std::vector<std::string> Mission::lint(With with, const std::string& rules) const {
  constexpr std::string_view usual =
      "script-* function-* asset-* declaration-* reverb-* keyword-unknown starting-map-invalid description-invalid "
      "ambient-missing image-missing sample-missing gui-missing xdata-missing string-missing fx-missing file-missing "
      "material-missing model-missing skin-missing sound-missing";
  std::vector<std::string> lines;
  for (const Finding& finding : report(with, rules.empty() ? std::string(usual) : rules).findings)
    lines.push_back(fmt::format("{}:{}: {}: {} [{}]", finding.path.substr(finding.path.rfind("/m/") + 3), finding.line,
                                to_string(finding.severity), finding.message, finding.rule));
  return lines;
}

}  // namespace d3map::test
