#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "assets/catalog.hpp"
#include "assets/game.hpp"
#include "support/games.hpp"

namespace d3map::test {
namespace {

constexpr int class_count = 5'000, material_count = 10'000, per_file = 50;

std::string class_text(int number) {
  std::string text = fmt::format("entityDef class_{}\n{{\n\t\"inherit\" \"{}\"\n", number,
                                 number == 0 ? "func_static" : fmt::format("class_{}", number / 4));
  for (int key = 0; key < 10; ++key)
    text += fmt::format("\t\"key_{0}\" \"{1}\"\n\t\"editor_var key_{0}\" \"What key {0} of class {1} is for.\"\n",
                        (number + key) % 40, number);
  return text + "}\n\n";
}

std::string material_text(int number) {
  return fmt::format(
      "{0}\n{{\n\tstone\n\tqer_editorimage {0}\n\tdiffusemap {0}\n\tbumpmap addnormals({0}_local, heightmap({0}_h, "
      "4))\n"
      "\t{{\n\t\tif (parm11 > 0)\n\t\tblend gl_dst_color, gl_one\n\t\tmap _white\n\t\trgb 0.4 * parm11\n\t}}\n}}\n\n",
      fmt::format("textures/set_{}/wall_{}", number / per_file, number));
}

/// About as many declarations as The Dark Mod has, with an image for each material, in three pk4s.
const assets::GameSources& generated_game() {
  static const TemporaryFolder folder;
  static const assets::GameSources sources = [] {
    FileSet classes = whole_game(), materials, images;
    for (int i = 0; i < class_count; ++i) classes[fmt::format("def/set_{}.def", i / per_file)] += class_text(i);
    for (int i = 0; i < material_count; ++i) {
      materials[fmt::format("materials/set_{}.mtr", i / per_file)] += material_text(i);
      images[fmt::format("textures/set_{}/wall_{}.tga", i / per_file, i)] = tga_header(512, 512);
    }
    write_pk4(folder / "pak000.pk4", classes);
    write_pk4(folder / "pak001.pk4", materials);
    write_pk4(folder / "pak002.pk4", images);
    return assets::GameSources{.folders = {folder.path()}};
  }();
  return sources;
}

/// All that d3index does. The target is one second.
void index_a_game(benchmark::State& state) {
  const assets::GameSources& sources = generated_game();
  for ([[maybe_unused]] auto iteration : state)
    state.counters["catalog_bytes"] = static_cast<double>(to_json(make_catalog(assets::Game(sources))).size());
}
BENCHMARK(index_a_game)->Unit(benchmark::kMillisecond)->UseRealTime();

/// What --game adds to a run.
void open_a_game(benchmark::State& state) {
  const assets::GameSources& sources = generated_game();
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(assets::Game(sources).is_whole());
}
BENCHMARK(open_a_game)->Unit(benchmark::kMillisecond)->UseRealTime();

/// What --catalog adds to a run.
void open_a_catalog(benchmark::State& state) {
  const std::string json = to_json(make_catalog(assets::Game(generated_game())));
  for ([[maybe_unused]] auto iteration : state) {
    const assets::Game game({.catalog = std::make_shared<assets::Catalog>(*assets::parse_catalog(json, ""))});
    benchmark::DoNotOptimize(game.entity_class("class_9")->inherits("func_static"));
  }
}
BENCHMARK(open_a_catalog)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace d3map::test
