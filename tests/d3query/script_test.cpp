#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "d3query/workbench.hpp"

namespace d3map::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Script : public Workbench {
 protected:
  Outcome lua(const std::string& code, const std::string& arguments = "") const {
    folder.write("s.lua", code);
    return query("--script s.lua " + arguments);
  }
  std::string printed(const std::string& code) const {
    const Outcome outcome = lua(code);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return outcome.out;
  }
  std::string failure(const std::string& code, const std::string& arguments = "") const {
    const Outcome outcome = lua(code, arguments);
    EXPECT_EQ(outcome.exit_code, 2) << code;
    return outcome.err;
  }
};

TEST_F(Script, WalksTheGraph) {
  EXPECT_EQ(printed(R"(local log = {}
      walk { pre = function(node, path) log[#log + 1] = node.kind .. #path; return node.classname ~= "worldspawn" end,
             post = function(node) if node.kind == "entity" then log[#log + 1] = "/" end end }
      print(table.concat(log, " "))
      local patch = map:named("door"):children()[2]
      print(patch, patch.index, patch.parent == map.named("door"), patch:path()[1] == map.root, patch.next_sibling,
            patch.previous_sibling.kind, patch.entity.name))"),
            "root1 entity2 / entity2 brush3 patch3 / entity2 /\nprimitive 1 of entity 1 \"door\" 1 true true nil brush "
            "door\n");
}

TEST_F(Script, KeysLinksAndGeometry) {
  EXPECT_EQ(printed(R"(local lamp, door = map:named("lamp"), map:named("door")
      print(lamp:get("TARGET0"), lamp:own("x"), lamp:vector("origin") * 2, door:number("origin"), lamp:flag("x"))
      print(lamp:links()[1].to == door, door:backlinks()[1].key, lamp:layers()[1], lamp:keys().name)
      print(door:bounds().max, #door:children()[1]:faces()[1].vertices, door:materials()[1])
      print(#map:in_box(vec(0, 0, 0), vec(40, 1, 1)), map.near(vec(0, 0, 70), 6)[1].name, map.sealed)
      local hit = map:ray(vec(-10, 8, 8), vec(90, 8, 8), { ignore = map.root:children()[1]:children()[1] })
      print(hit.distance, hit.normal, hit.material, map:ray(vec(-10, 8, 8), vec(-1, 8, 8))))"),
            "door nil 0 0 128 100 false\ntrue target0 Roof lamp\n108 8 9 4 textures/test/stone\n2 lamp false\n"
            "42 -1 0 0 wood nil\n");
}

TEST_F(Script, AreasAndGameData) {
  const std::string script = folder.write("s.lua", R"(local crown = map:named("crown")
      print(map:areas()[map:area_at(crown.position) + 1].location, crown:locations()[1], #map:portals())
      print(game.whole, crown:inherits("keep:loot"), game.class("keep:loot").keys.frobable, game.class("none"))
      print(game.material("textures/editor/visportal").visportal, game.has_file("def/keep.def"),
            game.model(crown:get("model")).triangles > 0))");
  EXPECT_EQ(run_tool("d3query", {"samples/maps/keep.map", "--game", "samples/game", "--script", script}).out,
            "vault vault 6\ntrue true 1 nil\ntrue true true\n");
}

TEST_F(Script, ReachAndSight) {
  const std::string script = folder.write("s.lua", R"(local crown = map:named("crown")
      print(crown:reachable(), crown:seen_distance() < 100, map:seen(crown:seen_from()) ~= nil)
      print(map:reachable(vec(0, 0, -5000)), map:seen(vec(0, 0, -500))))");
  EXPECT_EQ(run_tool("d3query", {"samples/maps/keep.map", "--game", "samples/game", "--script", script}).out,
            "true true true\nfalse nil\n");
}

TEST_F(Script, ReportsAndJson) {
  const std::string code = R"(local lamp = map:selection()[1]
      emit { z = { 1, 2.5, "\xff", 0 / 0 }, node = lamp, at = lamp.position, who = args.who }
      report(lamp, "bad", { key = "origin", severity = "warning" }))";
  const Outcome outcome = lua(code, "--class light --arg who=me --format json");
  EXPECT_EQ(outcome.exit_code, 0);
  const json map = json::parse(outcome.out)["maps"][0];
  EXPECT_EQ(map["output"], json::parse(R"([{"at": [0, 0, 64], "who": "me", "z": [1, 2.5, "\u00ff", null],
      "node": {"entity": 2, "primitive": null, "kind": "entity", "name": "lamp"}}])"));
  EXPECT_EQ(map["findings"][0]["column"], 10);
  EXPECT_EQ(lua(code, "--class light --fail-on warning").exit_code, 1);
}

TEST_F(Script, OutputIsTheSameOnEveryRun) {
  const std::string code = R"(local t = { b = 1, a = 2, [2] = 3, [1] = 4, [true] = 5, [map.root] = 6 }
      local order = ""
      for _, v in pairs(t) do order = order .. v end
      for _, v in next, t do order = order .. v end
      local list = {}
      for i = 1, 1000 do list[i] = i end
      table.sort(list, function(a, b) return a % 2 < b % 2 end)
      print(order, list[1], list[500], list[501], {}, ("%s"):format(print), pcall(string.format, "%p", t))
      math.randomseed()
      print(math.random(1 << 40)))";
  EXPECT_THAT(printed(code), StartsWith("432165432165 2 1000 1 table function false a script cannot use %p\n"));
  EXPECT_EQ(printed(code), printed(code));
}

TEST_F(Script, AnErrorNamesTheFileAndLine) {
  for (const auto& [code, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"x = = 1", "unexpected symbol"},
           {"x = nil + 1", "attempt to perform arithmetic"},
           {"x = map.root.clasname", R"(node has no member "clasname"; did you mean "classname"?)"},
           {"x = map.root.children()", "call it on a node with a colon"},
           {"map:near(1, 2)", "argument 1 of map.near must be a finite vector"},
           {"map:near(vec(0 / 0), 2)", "argument 1 of map.near must be a finite vector"},
           {"x = vec() + 1", "attempt to index"},
           {"error({})", "the script raised a table"},
           {"local t = {}; t[1] = t; emit(t)", "this table holds itself"},
           {"report(nil, 'a', { kye = 1 })", R"(report has no option "kye")"},
           {"for _ in pairs { [{}] = 1, [{}] = 2 } do end", "tables and functions as keys have no order"},
           {"local function f() return 1 + f() end f()", "stack overflow"},
           {"map.root:get('a')", "node.get needs an entity or a primitive"},
           {"local function f() coroutine.wrap(f)() end f()", "C stack overflow"},
           {"walk { per = print }", "walk needs a table with pre or post"},
           {"rule { id = 'a', check = print, needs_game = 1 }", "a rule's needs_game is true or false"},
           {"rule { check = print }", "a rule needs an id"}})
    EXPECT_THAT(failure("\n" + code), StartsWith("s.lua:2:1: " + message));
}

TEST_F(Script, CannotReachFilesProcessesOrBytecode) {
  EXPECT_EQ(printed("print(io, os, package, require, debug, load, loadfile, dofile, string.dump, ('').dump)"),
            "nil nil nil nil nil nil nil nil nil nil\n");
  EXPECT_THAT(failure("\x1bLuaT"), HasSubstr("attempt to load a binary chunk"));
  EXPECT_THAT(failure("setmetatable({}, { __gc = function() while true do end end })"), HasSubstr("__gc"));
  EXPECT_THAT(failure(std::string(1 << 21, ' ')), HasSubstr("at most 1 MB"));
}

TEST_F(Script, MetatablesGiveNoFinalizerAndNoAddress) {
  failure("getmetatable(vec()).__gc = function() end");
  EXPECT_EQ(printed(R"(print(vec(1), setmetatable({}, { __metatable = { __tostring = 1 } }),
      setmetatable({}, { __metatable = 1, __tostring = function() return "mine" end })))"),
            "1 0 0 table mine\n");
}

TEST_F(Script, ClosingAChainOfCoroutinesDoesNotOverflowTheStack) {
  EXPECT_EQ(printed(R"(local function chain(length)
        local last
        for _ = 1, length do
          local inner = last
          last = coroutine.create(function()
            local _ <close> = setmetatable({}, { __close = function() assert(not inner or coroutine.close(inner)) end })
            coroutine.yield()
          end)
          coroutine.resume(last)
        end
        return last
      end
      print((coroutine.close(chain(50000))), coroutine.close(chain(3))))"),
            "false true\n");
  EXPECT_EQ(printed(R"(local last
      for _ = 1, 50000 do
        local inner, thread = last
        last = coroutine.wrap(function()
          local _ <close> = setmetatable({}, { __close = function() if inner then inner() end end })
          thread = coroutine.running()
          coroutine.yield()
          error("x")
        end)
        last()
        coroutine.resume(thread)
      end
      print((pcall(last))))"),
            "false\n");
}

TEST_F(Script, WrappedCoroutinesPassValuesAndErrors) {
  EXPECT_EQ(printed(R"(local f = coroutine.wrap(function(a)
        local _ <close> = setmetatable({}, { __close = function() print("closed") end })
        error(coroutine.yield(a, nil, 3), 0)
      end)
      print(f(1))
      print(pcall(f, "oops"))
      print(pcall(f)))"),
            "1 nil 3\nclosed\nfalse oops\nfalse cannot resume dead coroutine\n");
}

TEST_F(Script, NothingOutlastsTheTimeLimit) {
  for (const std::string code :
       {"while true do end", "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "local function spin() while true do end end while true do xpcall(spin, spin) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
        "while true do pcall(coroutine.wrap(function() while true do end end)) end", "while true do map:entities() end",
        "string.rep('a', 99):find(('a*'):rep(40) .. 'b')", "table.move({}, 1, math.maxinteger - 1, 2)",
        "table.sort(setmetatable({}, { __len = function() return 1 << 40 end }), function() end)"})
    EXPECT_THAT(failure("\n" + code, "--script-seconds 0.1"), HasSubstr(": the script ran for more than 0.1 seconds"))
        << code;
  EXPECT_THAT(failure("\n\nstring.rep('', 1 << 62)", "--script-seconds 1"), StartsWith("s.lua:3:1: the script ran"));
}

TEST_F(Script, MemoryAndOutputAreLimited) {
  for (const std::string code : {"local t = {} while true do t[#t + 1] = {} end", "x = ('x'):rep(1 << 30)"})
    EXPECT_THAT(failure(code, "--script-memory 8"), StartsWith("s.lua:1:1: the script needs more than 8 MB"));
  for (const std::string call : {"print('x')", "emit(1)", "report(nil, 'x')"})
    EXPECT_THAT(failure("while true do " + call + " end", "--script-memory 8"), HasSubstr("writes more than 2 MB"));
  EXPECT_THAT(failure("local t = {} for i = 1, 30 do t = { t, t } end emit(t)", "--script-memory 8"),
              HasSubstr("too large"));
  EXPECT_THAT(failure("for i = 1, 300 do rule { id = 'r' .. i, check = print } end"), HasSubstr("at most 256 rules"));
}

class Rules : public Script {
 protected:
  Outcome lint(const std::string& code, const std::string& arguments = "",
               const std::string& more_settings = "") const {
    folder.write("rules/s.lua", code);
    folder.write("d3map.toml", "[lint]\nscripts = [\"rules/s.lua\"]\n" + more_settings);
    return run("d3lint a.map --select 'my-*' " + arguments);
  }

  const std::string no_lights = R"(rule { id = "my-lights", summary = "Any light", check = function()
      for _, light in ipairs(map:entities("light")) do report(light, "no lights, please") end end })";
};

TEST_F(Rules, HaveIdsSeveritiesAndSuppression) {
  const Outcome outcome = lint(no_lights, "--format json");
  EXPECT_EQ(outcome.exit_code, 1) << outcome.err;
  const json finding = json::parse(outcome.out)["maps"][0]["findings"].at(0);
  EXPECT_EQ(finding["rule"], "my-lights");
  EXPECT_EQ(finding["name"], "lamp");
  EXPECT_EQ(lint(no_lights, "", "[lint.severity]\nmy-lights = \"info\"").exit_code, 0);
  query("--name lamp --set d3lint_ignore=my-lights --in-place");
  EXPECT_EQ(lint(no_lights).exit_code, 0);
  EXPECT_EQ(lua(no_lights).exit_code, 0);
}

TEST_F(Rules, AreKnownToTheCheckOfSuppressions) {
  query("--name lamp --set 'd3lint_ignore=my-lights my-ligths' --in-place");
  const json findings =
      json::parse(lint(no_lights, "--extend-select suppression-invalid --format json").out)["maps"][0]["findings"];
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0]["message"], R"(there is no rule "my-ligths"; did you mean "my-lights"?)");
}

TEST_F(Rules, WorkWithSarifAndBaselines) {
  const json sarif = json::parse(lint(no_lights, "--format sarif").out)["runs"][0];
  EXPECT_EQ(sarif["results"][0]["ruleId"], "my-lights");
  EXPECT_THAT(sarif["tool"].dump(), HasSubstr("Any light"));
  lint(no_lights, "--write-baseline known.json");
  EXPECT_EQ(lint(no_lights, "--baseline known.json").exit_code, 0);
}

TEST_F(Rules, ABrokenRuleDoesNotPass) {
  const Outcome outcome = lint("rule { id = 'my-rule', severity = 'info', check = function()\nerror('oops') end }");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("rules/s.lua:2"), HasSubstr("oops")));
  EXPECT_THAT(lint("\nprint(map.path)").err, HasSubstr("rules/s.lua:2:1: a rule file can use the map"));
  EXPECT_THAT(lint("rule { id = 'syntax', check = print }").err, HasSubstr("there is already a rule \"syntax\""));
}

TEST_F(Rules, OnlyLuaFilesWithinTheProjectAreRead) {
  const std::string outside = folder.write("private.lua", "= hidden_word");
  folder.write("project/.git/config", "'hidden_word'");
  folder.write("project/a.map", text);
  run("cd project && ln -s ../private.lua out.lua && ln -s .git/config in.lua && ln -s .. up");
  for (const std::string& path :
       {outside, {"../private.lua"}, {"out.lua"}, {"in.lua"}, {"up/private.lua"}, {".git/config"}, {"none.lua"}}) {
    folder.write("project/d3map.toml", "[lint]\nscripts = [\"" + path + "\"]\n");
    const Outcome outcome = run("d3lint project/a.map");
    EXPECT_EQ(outcome.exit_code, 2) << path;
    EXPECT_THAT(outcome.err, HasSubstr("no such .lua file")) << path;
    EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("hidden_word"))) << path;
  }
}

}  // namespace
}  // namespace d3map::test
