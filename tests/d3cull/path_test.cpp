#include "d3cull/cull.hpp"
#include "support/files.hpp"

namespace d3map::test {
namespace {

TEST(Path, FollowsASpline) {
  const json frames = cull_json("--path tour --frames 5")["frames"];
  ASSERT_EQ(frames.size(), 5U);
  EXPECT_EQ(frames[0]["eye"], json({-192, 0, 80}));
  EXPECT_EQ(frames[4]["eye"], json({704, -128, 128}));
  EXPECT_NEAR(frames[2]["distance"].get<double>(), frames[4]["distance"].get<double>() / 2, 0.001);
  EXPECT_TRUE(frames[0]["time"].is_null());
  EXPECT_GT(frames[0]["triangles"], frames[4]["triangles"]);
}

TEST(Path, FollowsPathNodesAtEyeHeight) {
  const json frames = cull_json("--path round_1 --portals")["frames"];
  ASSERT_EQ(frames.size(), 18U);  // 544 units
  EXPECT_EQ(frames[1]["eye"], json({672, -160, 68}));
  EXPECT_EQ(frames[17]["angles"], json({0, -90, 0}));
  EXPECT_NE(frames[0]["area"], frames[17]["area"]);
}

TEST(Path, GoesRoundALoopOnce) {
  const auto node = [](const char* name, const char* origin, const char* target,
                       const char* classname = "path_corner") {
    return entity_text({{"classname", classname}, {"name", name}, {"origin", origin}, {"target0", target}});
  };
  const std::string map =
      world_text() + node("a", "0 0 0", "wait") + node("wait", "0 900 0", "b", "path_wait") + node("b", "64 0 0", "a");
  EXPECT_EQ(cull_json("--path a", map)["frames"].back()["distance"], 128);
}

TEST(Path, LetsTimePass) {
  const std::string map =
      world_text() + entity_text({{"name", "rail"}, {"curve_Nurbs", "2 ( 0 0 0  100 0 0 )"}}) +
      entity_text(
          {{"classname", "func_door"}, {"origin", "200 0 0"}, {"lip", "-9000"}, {"angle", "90"}, {"time", "20"}},
          box_text({Vec3(-8), Vec3(8)}));
  const json frames = cull_json("--path rail --frames 2 --time 0 --speed 50", map)["frames"];
  EXPECT_EQ(frames[1]["time"], 2);
  EXPECT_EQ(frames[0]["triangles"], 12);
  EXPECT_EQ(frames[1]["triangles"], 0);
}

TEST(Path, ReadsAFileOfViewsAsPeopleSaveIt) {
  const TemporaryFolder folder;
  const std::string views =
      shell_quoted(folder.write("views.txt", "\xEF\xBB\xBF(0 0 68) 90\r\n\r\n# yard\r\nsetviewpos 30 40 68 0 // here"));
  const std::string csv = cull("--format csv --path " + views).out;
  EXPECT_THAT(csv, testing::StartsWith("path,frame,distance,time,visible,x,y,z,"));
  EXPECT_THAT(csv, HasSubstr("mill.map,1,50,,"));
  EXPECT_THAT(cull("--path " + views).out, HasSubstr("2 frames over 50 units"));
  EXPECT_EQ(cull("--max-triangles 1 --path " + views).exit_code, 1);
}

TEST(Path, SaysWhatIsWrong) {
  const TemporaryFolder folder;
  EXPECT_THAT(cull("--path " + shell_quoted(folder.write("a.txt", "0 0 0 0\n  oops\n"))).err,
              HasSubstr("a.txt:2:3: expected"));
  EXPECT_THAT(cull("--path " + shell_quoted(folder.write("b.txt", "# none\n"))).err, HasSubstr("no view"));
  EXPECT_THAT(cull("--path tuor").err, HasSubstr(R"(did you mean "tour")"));
  EXPECT_THAT(cull("--path desk").err, HasSubstr("leads nowhere"));
  EXPECT_EQ(cull("--path tour --frames 0").exit_code, 2);
}

}  // namespace
}  // namespace d3map::test
