#include "d3query/graphs.hpp"

#include <fmt/format.h>

#include <set>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "scene/storage.hpp"

namespace d3map::tools {
namespace {

class TreePrinter final : public Walker {
 public:
  TreePrinter(const query::Selection& selection, const Request& request)
      : marks_(scene::id_limit(selection.level.map())),
        depth_(request.depth.value_or(3)),
        descends_(!request.query.children_of && !request.query.siblings_of) {
    marks_[scene::root_id] = Mark::on_the_way;
    for (const Node node : selection.nodes) {
      marks_[node.parent()->id()] = Mark::on_the_way;
      marks_[node.id()] = Mark::selected;
    }
  }

  bool pre(const Path& path) override {
    const Node node = path.top();
    const bool follows_parent = descends_ && path.size() == 3 && marks_[path[1].id()] == Mark::selected;
    if (path.size() > depth_ || (marks_[node.id()] == Mark::none && !follows_parent)) return false;
    nodes.push_back(node);
    levels.push_back(path.size() - 1);
    text.append(2 * (path.size() - 1), ' ').append(base::escape_for_terminal(describe(node))).push_back('\n');
    return true;
  }

  std::vector<Node> nodes;
  std::vector<std::size_t> levels;
  std::string text;

 private:
  enum class Mark : char { none, on_the_way, selected };

  static std::string describe(Node node) {
    std::string line(to_string(node.kind()));
    if (node.parent()) line += fmt::format(" {}", node.index());
    if (const std::optional<Entity> entity = node.as<Entity>())
      line += fmt::format(" {}{}", entity->classname(),
                          entity->name().empty() ? "" : ' ' + base::in_quotes(entity->name()));
    if (node.child_count() > 0)
      line += fmt::format(" ({} {})", node.child_count(), node.child_count() == 1 ? "child" : "children");
    return line;
  }

  std::vector<Mark> marks_;
  std::size_t depth_;
  bool descends_;
};

std::string dot_string(std::string_view text) {
  std::string quoted;
  for (const char c : base::escape_for_terminal(text)) quoted.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
  return '"' + quoted + '"';
}

}  // namespace

Answer tree_of(const query::Selection& selection, const Request& request) {
  const Map& map = selection.level.map();
  TreePrinter printer(selection, request);
  map.walk(printer);

  Answer answer{
      .member = "tree",
      .summary = {{"count", selection.nodes.size()}, {"nodes", map.node_count()}, {"levels", map.level_count()}}};
  answer.text = printer.text + fmt::format("{} nodes on {} levels", map.node_count(), map.level_count()) +
                (printer.nodes.size() < map.node_count() ? fmt::format(", {} shown\n", printer.nodes.size()) : "\n");
  if (request.format == "text") return answer;

  const std::vector<query::Field> fields(tree_columns.begin(), tree_columns.end());
  answer.table = list_nodes({selection.level, printer.nodes, query::KeySource::own}, fields);
  for (std::size_t i = 0; i < printer.nodes.size(); ++i) answer.table.rows[i][0] = printer.levels[i];
  return answer;
}

std::string graphviz_text(const query::Table& links, const LevelState& level) {
  std::set<std::string> names;
  std::string nodes, edges;
  for (const query::Value::List& link : links.rows) {
    const std::string from = to_text(link[0]), key = to_text(link[1]), to = to_text(link[2]);
    for (const std::string& name : {from, to}) {
      if (!names.insert(name).second) continue;
      const game::Spawn* const spawn = level.named(name);
      if (spawn == nullptr && name == from) continue;
      nodes += spawn == nullptr ? fmt::format("  {} [color=red, style=dashed];\n", dot_string(name))
                                : fmt::format("  {} [tooltip={}];\n", dot_string(name), dot_string(spawn->classname));
    }
    const bool is_target = base::starts_ignoring_case(key, "target");
    edges += fmt::format("  {} -> {}{};\n", dot_string(from), dot_string(to),
                         is_target ? "" : fmt::format(" [label={}, style=dashed]", dot_string(key)));
  }
  return fmt::format("digraph {} {{\n  rankdir=LR;\n  node [shape=box];\n{}{}}}\n", dot_string(level.map().path()),
                     nodes, edges);
}

}  // namespace d3map::tools
