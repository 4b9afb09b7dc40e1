// Random edits are made to a plain model of a map, where merging is trivial, and to its text, which d3merge gets.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/vector_text.hpp"
#include "d3merge/merged_text.hpp"
#include "geometry/texture_projection.hpp"
#include "scene/storage.hpp"
#include "support/map_text.hpp"
#include "support/random.hpp"

namespace d3map::test {
namespace {

using merge::Side;
using testing::IsEmpty;

/// A node is a number and its properties. The number decides what it is, and gives each brush a size of its own.
using Properties = std::map<std::string, std::string>;
using Model = std::map<int, Properties>;

enum class Kind { world_brush, model_brush, lamp, brush_model };
constexpr int first_model = 3, second_model = 7, old_nodes = 24;
Kind kind_of(int node) {
  if (node == first_model || node == second_model) return Kind::brush_model;
  return node % 4 == 3 ? Kind::lamp : static_cast<Kind>(node % 4);
}
int owner_of(int node) { return kind_of(node) != Kind::model_brush ? -1 : node % 8 == 1 ? first_model : second_model; }
Properties new_node() { return {{"at", "0 0 0"}, {"layer", "Default"}}; }
std::string property(const Properties& node, const std::string& name) {
  return node.contains(name) ? node.at(name) : "";
}

/// Prints a model as DarkRadiant might: in any order, and with its own numbers for layers, groups and new names.
class Printer {
 public:
  Printer(const Model& model, Random& random, bool reuses_names) : model_(model) {
    for (const auto& [node, properties] : model) {
      order_.insert(order_.begin() + static_cast<std::ptrdiff_t>(random.below(order_.size() + 1)), node);
      const bool is_new = node >= old_nodes && reuses_names;
      names_[node] =
          is_new ? fmt::format("new_{}", kind_of(node) == Kind::lamp ? ++new_names_ : 0) : fmt::format("n{}", node);
    }
  }

  Files print() {
    note({{"layer", "Default"}}, "( 0 )");
    std::string text = world_text(brushes_of(-1, Vec3(0)));
    for (const int node : order_) {
      if (kind_of(node) < Kind::lamp) continue;
      const Properties& properties = model_.at(node);
      note(properties, fmt::format("( {} )", ++entities_));
      const Vec3 origin = place_of(node);
      Keys keys{{"classname", kind_of(node) == Kind::lamp ? "light" : "func_static"},
                {"name", names_[node]},
                {"origin", base::format_vector(origin)}};
      if (kind_of(node) == Kind::brush_model) keys.emplace_back("model", names_[node]);
      for (const char* key : {"a", "b"})
        if (properties.contains(key)) keys.emplace_back(key, properties.at(key));
      if (properties.contains("target")) keys.emplace_back("target", names_[std::stoi(properties.at("target"))]);
      text += entity_text(keys, brushes_of(node, origin));
    }
    std::string groups, sets;
    for (std::size_t id = 1; id < group_names_.size(); ++id) groups += fmt::format("SelectionGroup {} {{ \"\" }} ", id);
    for (const auto& [name, members] : sets_)
      sets += fmt::format("SelectionSet {} {{ \"{}\" }} {{ {} }} ", sets.size(), name, members);
    return {text,
            side_file_text(
                layer_names_, layers_,
                fmt::format("SelectionGroups {{ {} }} SelectionGroupNodeMapping {{ {} }} SelectionSets {{ {} }}\n",
                            groups, groups_, sets))};
  }

 private:
  Vec3 place_of(int node) const { return Vec3(node * 300, 0, 0) + base::parse_vector(model_.at(node).at("at")); }

  static std::size_t number_in(Lines& names, const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  }

  void note(const Properties& node, const std::string& position) {
    layers_.push_back(std::to_string(number_in(layer_names_, node.at("layer"))));
    if (node.contains("group"))
      groups_ += fmt::format("Node {{ {} ( {} ) }} ", position, number_in(group_names_, node.at("group")));
    if (node.contains("set")) sets_[node.at("set")] += position;
  }

  /// With texture lock.
  std::string brushes_of(int owner, const Vec3& origin) {
    std::string text;
    for (const int node : order_) {
      if (kind_of(node) >= Kind::lamp || owner_of(node) != owner) continue;
      const Properties& brush = model_.at(node);
      note(brush, fmt::format("( {} {} )", entities_, primitives_++));
      const Vec3 corner = place_of(node),
                 size = Vec3(20 + 2 * node, 32, 16) + base::parse_vector(property(brush, "grown"));
      text += "{\nbrushDef3\n{\n";
      for (const auto& [n, d] : box_planes({corner, corner + size})) {
        const bool is_top = n.z > 0;
        const auto [s, t] = geometry::matrix_basis(n);
        const Vec3 shift = base::parse_vector(is_top ? property(brush, "shift") : "") / 100.0;
        const std::string material = "m" + property(brush, is_top ? "top" : n.z < 0 ? "bottom" : "");
        text +=
            fmt::format("( {} {} ) ( ( 0.01 0 {} ) ( 0 0.01 {} ) ) \"{}\" 0 0 0\n", base::format_vector(n), d,
                        shift.x - glm::dot(s, origin + corner) / 100, -glm::dot(t, origin + corner) / 100, material);
      }
      text += "}\n}\n";
    }
    return text;
  }

  const Model& model_;
  std::vector<int> order_;
  std::map<int, std::string> names_;
  int new_names_ = 0, entities_ = 0, primitives_ = 0;
  Lines layer_names_{"Default"}, group_names_{""}, layers_;
  std::string groups_;
  std::map<std::string, std::string> sets_;
};

/// For each node, known by where it is: its layers, its sets, and the first of its group.
std::map<std::string, std::string> editor_view(const Files& files) {
  const Map map = parsed(files.map);
  const Lines layers = layers_of(files);
  const format::EditorData data = format::editor_data(*format::parse_sidecar(files.side_file), map);
  std::map<std::string, Node> nodes;
  for (scene::NodeId id = 2; id < scene::id_limit(map); ++id) {
    const Node node = scene::node_with_id(map, id);
    const std::optional<Brush> brush = node.as<Brush>();
    nodes.emplace(
        brush ? fmt::format("{:.1f}", brush->face(1).plane().d) : std::string(node.as<Entity>()->value("origin")),
        node);
  }
  std::map<std::string, std::string> view;
  std::map<format::EditorId, std::string> first_members;
  for (const auto& [place, node] : nodes) {
    std::string& line = view[place] = layers[node.id() - 1];
    for (const format::EditorId group : data.of(node).groups)
      line += " with " + first_members.emplace(group, place).first->second;
    for (const format::EditorId set : data.of(node).sets)
      line += " in " + std::ranges::find(data.sets, set, &format::Selection::id)->name;
  }
  return view;
}

class Case {
 public:
  /// Unless `collide`, no property is edited twice, and no node is both edited and removed.
  Case(unsigned seed, bool collide) : random_(seed), collide_(collide) {
    for (int node = 0; node < old_nodes; ++node) {
      base_[node] = new_node();
      if (random_.one_in(3)) base_[node]["layer"] = "Old";
      if (node % 5 == 0) base_[node]["group"] = node < 12 ? "first" : "second";
    }
    ours_ = edited(old_nodes, "x");
    theirs_ = edited(old_nodes + 16, "y");
  }

  Files print(const Model& model, bool reuses_names = true) { return Printer(model, random_, reuses_names).print(); }
  MergeOutcome merge(bool swapped, std::optional<Side> winner = {}) {
    return merged(print(base_), print(swapped ? theirs_ : ours_), print(swapped ? ours_ : theirs_), {winner});
  }

  /// Lists the nodes on which the sides disagree.
  Model both(Side winner, std::vector<int>& disputed) const {
    const Model &first = winner == Side::ours ? ours_ : theirs_, &second = winner == Side::ours ? theirs_ : ours_;
    Model model = first;
    for (const auto& [node, properties] : second)
      if (!base_.contains(node)) model[node] = properties;
    for (const auto& [node, old] : base_) {
      const auto is_changed = [&](const Model& side) { return side.contains(node) && side.at(node) != old; };
      if (!first.contains(node) || !second.contains(node)) {
        if (is_changed(first) || is_changed(second)) disputed.push_back(node);
        if (!is_changed(first)) model.erase(node);
        continue;
      }
      const auto changes_form = [&](const Model& side) {
        return side.at(node).at("at") != old.at("at") || side.at(node).contains("grown");
      };
      bool disagree = false;
      for (const auto& [name, value] : second.at(node)) {
        if (value == property(old, name)) continue;
        const bool is_form = name == "at" || name == "grown";
        const bool taken = is_form ? changes_form(first) : property(first.at(node), name) != property(old, name);
        taken ? void(disagree = true) : void(model[node][name] = value);
      }
      if (disagree) disputed.push_back(node);
    }
    return model;
  }

 private:
  Model edited(int first_new, const std::string& mark) {
    Model model = base_;
    const std::string step = mark == "x" ? "7" : "5";
    for (int node = 0; node < old_nodes; ++node) {
      if (random_.one_in(2)) continue;
      Properties edits{{"at", step + " 3 0"}};
      if (kind_of(node) < Kind::lamp)
        edits.insert({{"grown", "0 0 " + step}, {"top", mark}, {"bottom", mark}, {"shift", step}});
      if (kind_of(node) >= Kind::lamp) edits.insert({{"a", mark}, {"b", mark}});
      if (!collide_) edits.insert({{"layer", random_.one_in(2) ? "New" : mark}, {"set", "set"}, {"group", mark}});
      // A model keeps at least one brush.
      if (kind_of(node) != Kind::brush_model && node != 1 && node != 5) edits.emplace("removed", "");
      const auto& [name, value] = *std::next(edits.begin(), static_cast<std::ptrdiff_t>(random_.below(edits.size())));
      std::set<std::string>& done = done_[node];
      const bool clashes = done.contains(name == "grown" ? "at" : name) || done.contains("removed") ||
                           (name == "removed" && !done.empty());
      if (clashes && !collide_) continue;
      done.insert(name == "grown" ? "at" : name);
      name == "removed" ? void(model.erase(node)) : void(model[node][name] = value);
    }
    int last_lamp = -1;
    for (int node = first_new; node < first_new + 8; ++node) {
      if (random_.one_in(3)) continue;
      model[node] = new_node();
      if (random_.one_in(2)) model[node]["layer"] = mark;
      if (kind_of(node) != Kind::lamp) continue;
      if (last_lamp >= 0) model[node]["target"] = std::to_string(last_lamp);
      last_lamp = node;
    }
    return model;
  }

  Random random_;
  bool collide_;
  std::map<int, std::set<std::string>> done_;
  Model base_, ours_, theirs_;
};

/// The model gives new entities other names than the sides do.
Lines differences_but_names(const Files& expected, const Files& found) {
  Lines lines = differences(expected.map, found.map);
  std::erase(lines, "renamed entity");
  return lines;
}

TEST(MergeProperty, EditsToDifferentThingsGiveBothInEitherOrder) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    Case each(seed, false);
    std::vector<int> disputed;
    const Files expected = each.print(each.both(Side::ours, disputed), false);
    ASSERT_THAT(disputed, IsEmpty());
    for (const bool swapped : {false, true}) {
      const MergeOutcome outcome = each.merge(swapped);
      ASSERT_THAT(outcome.conflicts, IsEmpty()) << "seed " << seed;
      ASSERT_THAT(differences_but_names(expected, outcome), IsEmpty()) << "seed " << seed;
      ASSERT_EQ(editor_view(outcome), editor_view(expected)) << "seed " << seed;
    }
  }
}

TEST(MergeProperty, NoEditIsDroppedWithoutAConflict) {
  std::size_t conflicts = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    Case each(seed, true);
    for (const Side winner : {Side::ours, Side::theirs}) {
      std::vector<int> disputed;
      const Files expected = each.print(each.both(winner, disputed), false);
      const MergeOutcome outcome = each.merge(false, winner);
      ASSERT_EQ(outcome.conflicts.size(), disputed.size())
          << "seed " << seed << testing::PrintToString(std::pair(outcome.conflicts, disputed));
      ASSERT_THAT(differences_but_names(expected, outcome), IsEmpty()) << "seed " << seed;
      conflicts += disputed.size();
    }
  }
  EXPECT_GT(conflicts, 100U);
}

}  // namespace
}  // namespace d3map::test
