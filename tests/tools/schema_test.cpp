// Each JSON output against its schema in docs/schemas.
#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/process.hpp"

namespace d3map::test {
namespace {

/// Debian's own Python, which sees Debian's python3-jsonschema.
const std::string validator = "/usr/bin/python3 -W ignore -m jsonschema ";

TEST(Schemas, FitTheOutput) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> commands{
      {"stats", {"d3stats samples/maps absent.map", "d3stats samples/maps --areas"}},
      {"bounds",
       {"d3bounds samples/maps absent.map --level primitive $json",
        "d3bounds samples/maps --level entity --swept $json", "d3bounds $mill --time 1 $json",
        "d3bounds $mill --level entity --moving $json"}},
      {"cull",
       {"d3cull samples/maps absent.map $json", "d3cull samples/maps --portals $json", "d3cull $keep --survey $json",
        "d3cull $keep --lights $json", "d3cull $keep --light moonlight $json", "d3cull $keep --ray --from start $json",
        "d3cull $mill --path tour --time 0 --frames 3 --max-triangles 1 $json", "d3cull $keep --max-triangles 1 $json",
        "d3cull $keep --survey --max-triangles 1 --explain $json", "d3cull $keep --portals --explain $json"}},
      {"d3lint",
       {"d3lint samples/maps absent.map --statistics $json",
        "cp $faulty $scratch/a.map; d3lint $scratch/a.map --fix $json",
        "d3lint $faulty --baseline tests/lint/data/baseline-1.json $json"}},
      {"d3lint-gitlab", {"d3lint samples/maps absent.map --format gitlab"}},
      {"d3lint-rules", {"d3lint --list-rules $json"}},
      {"d3lint-baseline", {"d3lint $faulty --write-baseline $scratch/baseline.json && cat $scratch/baseline.json"}},
      {"query",
       {"d3query samples/maps absent.map $json", "d3query $keep --count $json",
        "d3query $keep --group-by classname $json", "d3query $keep --sum x --expect 1 $json",
        "d3query $keep --tree $json", "d3query $keep --links $json", "d3query $keep --assets $json",
        "d3query $keep $faulty --script samples/scripts/release_gate.lua $json",
        "echo 'error()' >$scratch/a.lua; d3query $keep --script $scratch/a.lua $json",
        "cp -r samples/game $scratch/; cp -r samples/maps $scratch/game/; d3query $scratch/game --unused $json",
        "d3query absent.map --unused $json"}},
      {"query-row", {"d3query $keep --count --format jsonl", "d3query absent.map --format jsonl"}},
      {"diff",
       {"d3diff $keep $faulty $json", "mkdir $scratch/empty; d3diff samples/maps $scratch/empty $json",
        "d3diff $keep absent.map $json"}},
      {"merge",
       {"d3merge $mill $keep $faulty -o $scratch/m.map $json",
        "d3merge $keep $mill $faulty -o $scratch/m.map --ours $json"}},
      {"pack",
       {"mkdir $scratch/m; cp -r samples/game/. samples/maps $scratch/m/; d3pack $scratch/m --dry-run $json",
        "mkdir $scratch/m/.git; d3pack $scratch/m --force -o $scratch/m.pk4 $json"}},
      {"catalog", {"d3index --game samples/game"}},
      {"map",
       {"d3convert $keep --to json", "d3convert tests/d3convert/data/map-1.json --to mapx | d3convert - --to json"}},
  };
  const TemporaryFolder scratch;
  const std::string variables =
      "mill=samples/maps/mill.map keep=samples/maps/keep.map faulty=samples/maps/keep_faulty.map json=--format=json "
      "scratch=" +
      shell_quoted(scratch.path().string()) + "; ";
  for (const auto& [schema, lines] : commands) {
    std::string validation = validator + "docs/schemas/" + schema + ".schema.json";
    for (std::size_t i = 0; i < lines.size(); ++i)
      validation += " -i " + shell_quoted(scratch.write(std::to_string(i), run_shell(variables + lines[i]).out));
    const Outcome outcome = run_shell(validation);
    EXPECT_EQ(outcome.exit_code, 0) << schema << ": " << outcome.err.substr(0, 2000);
    EXPECT_NE(run_shell(validator + "docs/schemas/" + schema + ".schema.json", {.input = "{\"schema\": 1}"}).exit_code,
              0)
        << schema;
  }
  const auto schemas = std::filesystem::directory_iterator(project_path("docs/schemas"));
  EXPECT_EQ(std::distance(begin(schemas), end(schemas)), commands.size()) << "a schema has no command here";
}

}  // namespace
}  // namespace d3map::test
