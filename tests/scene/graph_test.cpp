#include "support/map_text.hpp"
#include "support/matchers.hpp"
#include "support/random.hpp"
#include "support/reading.hpp"

namespace d3map {
namespace {

using namespace test;

TEST(Graph, LinksAndCountsItsNodes) {
  const Map map = parsed(every_syntax);
  const Entity gate = *map.entity_named("gate");
  EXPECT_EQ(map.node_count(), 11);
  EXPECT_EQ(map.level_count(), 3);
  EXPECT_EQ(gate.parent(), map.root());
  EXPECT_EQ(gate.previous_sibling(), map.root().first_child());
  EXPECT_EQ(gate.next_sibling(), map.root().last_child());
  EXPECT_EQ(gate.index(), 1);
  EXPECT_EQ(gate.location().line, 19);
  EXPECT_EQ(map.primitive(1, 4)->index(), 4);
  EXPECT_EQ(map.primitive(1, 4)->entity(), gate);
  EXPECT_EQ(map.primitive(0, 0)->as<Brush>()->face(2).location().line, 11);
  EXPECT_EQ(std::distance(gate.brushes().begin(), gate.brushes().end()), 3);
  EXPECT_EQ(std::distance(gate.patches().begin(), gate.patches().end()), 2);
  EXPECT_FALSE(map.entity(3) || map.primitive(1, 6) || map.entity_named("GATE") || gate.as<Brush>() ||
               map.root().parent());
  EXPECT_EQ(parsed(world_text()).level_count(), 2);
  EXPECT_EQ(Map().level_count(), 1);
}

TEST(Graph, WalkersCanPrune) {
  struct Recorder final : Walker {
    std::string trace;
    bool pre(const Path& path) override {
      trace += std::string(to_string(path.top().kind())) + std::to_string(path.size()) + '(';
      return path.top().child_count() != 6;
    }
    void post(const Path& /*path*/) override { trace += ')'; }
  };
  const Map map = parsed(every_syntax);
  Recorder whole, part;
  map.walk(whole);
  map.walk(part, *map.entity(0));
  EXPECT_EQ(whole.trace, "root1(entity2(brush3())entity2()entity2())");
  EXPECT_EQ(part.trace, "entity2(brush3())");
}

TEST(Graph, ANodeIsNotItsPlace) {
  Map map = parsed(every_syntax);
  const Primitive brush = *map.primitive(0, 0);
  const Path old_path = brush.instance()->path;
  EXPECT_EQ(old_path.parent(), map.entity(0));
  ASSERT_TRUE(map.find(old_path));

  const Entity holder = map.create_entity();
  ASSERT_TRUE(map.set_key(holder, "origin", "1 2 3") && map.reparent(brush, holder));
  EXPECT_FALSE(holder.instance() || brush.instance() || map.find(old_path));
  ASSERT_THAT(map.insert(holder), Succeeds());
  EXPECT_EQ(brush.instance()->path, Path(map.root(), holder, brush));
  EXPECT_EQ(map.find(brush.instance()->path)->to_world.origin, Vec3(1, 2, 3));
  EXPECT_EQ(map.primitive(3, 0), brush);
}

TEST(Graph, DetectsRemovedAndForeignNodes) {
  Map map = parsed(every_syntax), other = parsed(every_syntax);
  const Entity gate = *map.entity(1);
  const Primitive child = *map.primitive(1, 0);
  EXPECT_THAT(other.remove(gate), FailsWith("another map"));
  EXPECT_FALSE(other.find(gate.instance()->path));
  EXPECT_THAT(map.insert(gate), FailsWith("already"));
  EXPECT_THAT(map.remove(map.root()), FailsWith("root"));
  ASSERT_THAT(map.remove(gate), Succeeds());
  EXPECT_FALSE(gate.exists() || child.exists() || child.instance() || map.entity_named("gate"));
  EXPECT_THAT(map.set_key(gate, "a", "b"), FailsWith("removed"));
  EXPECT_THAT(map.reparent(child, *map.entity(0)), FailsWith("removed"));
  EXPECT_THAT(map.insert(gate), FailsWith("removed"));
}

TEST(Graph, HandlesSurviveAMoveOfTheMapAndLoopsSurviveRemoval) {
  Map first = parsed(every_syntax);
  const Entity gate = *first.entity(1);
  Map map = std::move(first);
  for (const Brush brush : gate.brushes()) ASSERT_THAT(map.remove(brush), Succeeds());
  EXPECT_EQ(gate.child_count(), 3);
}

Transform placement_of(const Keys& keys, Profile profile = Profile::doom3, const Keys& world_keys = {}) {
  Map map = parsed("Version 2\n" + entity_text(world_keys) + entity_text(keys));
  map.set_profile(profile);
  return map.entity(1)->placement();
}

TEST(Placement, FollowsTheGamesPrecedence) {
  const Vec3 x(1, 0, 0);
  EXPECT_EQ(placement_of({{"origin", "10 0 0"}, {"rotation", "0 1 0 -1 0 0 0 0 1"}, {"angle", "180"}})(x),
            Vec3(10, 1, 0));
  EXPECT_EQ(placement_of({{"angle", "180"}, {"angles", "90 0 0"}})(x), -x);
  EXPECT_EQ(placement_of({{"angle", "180"}, {"angles", "90 0 0"}, {"modelscale", "2"}}, Profile::bfg)(x),
            Vec3(0, 0, -2));
  EXPECT_EQ(placement_of({{"classname", "func_door"}, {"angle", "90"}})(x), x);
  EXPECT_EQ(placement_of({{"classname", "func_door"}, {"angle", "90"}, {"movedir", "0"}})(x), Vec3(0, 1, 0));
  EXPECT_EQ(placement_of({{"classname", "worldspawn"}, {"origin", "5 5 5"}})(x), x);
}

TEST(Placement, MergedGroupsKeepTheirOriginOnlyInSomeGames) {
  const Keys group{{"classname", "func_group"}, {"origin", "8 0 0"}}, moving{{"moveFuncGroups", "1"}};
  EXPECT_EQ(placement_of(group).origin.x, 8);
  EXPECT_EQ(placement_of(group, Profile::doom3, moving).origin.x, 0);
  EXPECT_EQ(placement_of(group, Profile::darkmod, moving).origin.x, 8);
}

/// The graph as plain vectors.
struct ModelEntity {
  Entity handle;
  Keys keys;
  std::vector<Primitive> primitives;
};

void expect_same(const Map& map, const std::vector<ModelEntity>& model) {
  std::size_t nodes = 1;
  ASSERT_EQ(map.root().child_count(), model.size());
  for (std::size_t e = 0; e < model.size(); ++e) {
    const Entity entity = model[e].handle;
    ASSERT_EQ(map.entity(e), entity);
    ASSERT_EQ(entity.index(), e);
    ASSERT_EQ(entity.previous_sibling(), e > 0 ? std::optional<Node>(model[e - 1].handle) : std::nullopt);
    Keys keys;
    for (const auto& [key, value] : entity.keys()) keys.emplace_back(key, value);
    ASSERT_EQ(keys, model[e].keys);
    ASSERT_EQ(std::vector(entity.primitives().begin(), entity.primitives().end()), model[e].primitives);
    for (std::size_t p = 0; p < model[e].primitives.size(); ++p) ASSERT_EQ(map.primitive(e, p), model[e].primitives[p]);
    if (!entity.name().empty()) {
      const auto first = std::find_if(model.begin(), model.end(),
                                      [&](const ModelEntity& other) { return other.handle.name() == entity.name(); });
      ASSERT_EQ(map.entity_named(entity.name()), first->handle);
    }
    nodes += 1 + model[e].primitives.size();
  }
  ASSERT_EQ(map.node_count(), nodes);
}

Status edit_both(Map& map, std::vector<ModelEntity>& model, Random& random) {
  const auto at = [&](auto& list, std::size_t extra = 0) {
    return list.begin() + static_cast<std::ptrdiff_t>(random.below(list.size() + extra));
  };
  const std::size_t action = model.empty() ? 0 : random.below(12);
  if (action < 2) {
    const auto before = at(model, 1);
    const std::optional<Entity> next = before == model.end() ? std::nullopt : std::optional(before->handle);
    return map.insert(model.insert(before, {map.create_entity(), {}, {}})->handle, next);
  }
  const auto entity = at(model);
  const Entity handle = entity->handle;
  const std::string key = random.pick(std::array{"name", "origin", "skin"}),
                    value = std::to_string(random.below(4)) + " 8 -16";
  const auto pair =
      std::find_if(entity->keys.begin(), entity->keys.end(), [&](const auto& each) { return each.first == key; });
  if (action < 5) {
    (pair == entity->keys.end() ? entity->keys.emplace_back(key, "") : *pair).second = value;
    return map.set_key(handle, key, value);
  }
  if (action == 5) {
    if (pair != entity->keys.end()) entity->keys.erase(pair);
    return map.remove_key(handle, key);
  }
  if (action == 6) {
    model.erase(entity);
    return map.remove(handle);
  }
  if (action == 7 || entity->primitives.empty()) {
    entity->primitives.push_back(*map.add_primitive(handle, box_text({Vec3(0), Vec3(random.between(1, 9))})));
    return success;
  }
  const auto place = at(entity->primitives);
  const Primitive primitive = *place;
  if (action == 8) {
    entity->primitives.erase(place);
    return map.remove(primitive);
  }
  const auto target = at(model);
  if (target != entity) {
    entity->primitives.erase(place);
    target->primitives.push_back(primitive);
  }
  return map.reparent(primitive, target->handle);
}

TEST(Graph, RandomEditsMatchAModelAndSurviveWriting) {
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Map map = parsed(every_syntax);
    std::vector<ModelEntity> model;
    for (const Entity entity : map.entities()) {
      model.push_back({entity, {}, {entity.primitives().begin(), entity.primitives().end()}});
      for (const auto& [key, value] : entity.keys()) model.back().keys.emplace_back(key, value);
    }
    for (int step = 0; step < 40; ++step) {
      ASSERT_THAT(edit_both(map, model, random), Succeeds());
      ASSERT_NO_FATAL_FAILURE(expect_same(map, model));
      ASSERT_EQ(describe(parsed(map_bytes(map))), describe(map));
    }
  }
}

TEST(Graph, ReparentingToTheSameEntityChangesNothing) {
  const std::string text = test::world_text(test::box_text({Vec3(0), Vec3(8)}) + test::box_text({Vec3(16), Vec3(24)}));
  Map map = test::parsed(text);
  ASSERT_TRUE(map.reparent(*map.primitive(0, 0), *map.entity(0)));
  EXPECT_EQ(map_bytes(map), text);
  EXPECT_THROW(Path(map.root())[1], std::out_of_range);
}

}  // namespace
}  // namespace d3map
