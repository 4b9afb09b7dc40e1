#include "d3query/request.hpp"

#include <algorithm>
#include <array>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace d3map::tools {
namespace {

using Complaint = std::optional<std::string>;

/// In the order of query::NodeLevel.
const std::vector<std::string> level_names{"entity", "primitive", "brush", "patch", "any"};

CommandLine::Reader box_reader(std::optional<Box>& target) {
  return [&target](const std::string& value) -> Complaint {
    std::array<double, 7> v{};
    std::string_view rest = value;
    if (!base::is_list_of_numbers(value) || base::take_numbers(rest, v) != 6)
      return "needs two corners in one argument, such as \"0 0 0 128 128 64\"";
    target.emplace().add(Vec3(v[0], v[1], v[2]));
    target->add(Vec3(v[3], v[4], v[5]));
    return std::nullopt;
  };
}

std::optional<Expectation> parse_expectation(const std::string& text) {
  const std::size_t dots = text.find("..");
  const std::string low = text.substr(0, dots), high = dots == std::string::npos ? low : text.substr(dots + 2);
  Expectation range{.text = text};
  for (const auto& [word, bound] : {std::pair(&low, &range.min), std::pair(&high, &range.max)}) {
    if (word->empty()) continue;
    if (!base::whole_number(*word)) return std::nullopt;
    *bound = *base::whole_number(*word);
  }
  return (low.empty() && high.empty()) || range.min > range.max ? std::nullopt : std::optional(range);
}

/// Each field once, since JSON cannot repeat a name.
std::vector<query::Field> fields_in(const std::vector<std::string>& lists) {
  std::vector<query::Field> fields;
  for (const std::string_view list : lists) {
    for (std::size_t begin = 0; begin < list.size();) {
      const std::size_t end = std::min(list.find(',', begin), list.size());
      const std::string name(base::trim(list.substr(begin, end - begin)));
      if (!name.empty() && std::ranges::count(fields, name, &query::Field::name) == 0) fields.emplace_back(name);
      begin = end + 1;
    }
  }
  return fields;
}

}  // namespace

RequestReader::RequestReader(CommandLine& command_line, Request& request)
    : command_line_(command_line), request_(request) {
  add_map_inputs(command_line, request);
  add_selection();
  add_results();
  add_edits();
  add_script();
  add_common_options(command_line, request, {"text", "json", "jsonl", "csv"});
}

void RequestReader::add_selection() {
  CommandLine& line = command_line_;
  query::Query& query = request_.query;
  line.group("Selection (all filters must hold; a repeated one needs one match, but every --where must hold)");
  line.choice("--level", level_, level_names, "What to select; any is the world's primitives and the other entities");
  line.option("--class", "GLOB", query.classes, "By classname");
  line.option("--name", "GLOB", query.names, "By name");
  line.option("--where", "TEST", where_, "KEY, !KEY, KEY=GLOB, KEY==TEXT, KEY!=GLOB, or KEY<N with < <= > >=");
  line.flag("--own-keys", own_keys_, "Leave out the keys that entities inherit from their classes");
  line.option("--inherits", "CLASS", query.ancestors, "Of this class or one derived from it");
  line.option("--material", "GLOB", query.materials, "With this material on a brush, patch or mesh");
  line.option("--layer", "GLOB", query.layers, "In this DarkRadiant layer");
  line.option("--area", "N|GLOB", query.areas, "In the area of this number, or in this location");
  line.option("--inside", "BOX", box_reader(query.inside), "Wholly inside the box \"X Y Z X Y Z\"");
  line.option("--touching", "BOX", box_reader(query.touching), "With bounds that touch the box");
  line.option("--around", "POINT|NODE", query.around, "Within --radius of \"X Y Z\" or of a node");
  line.option("--radius", "UNITS", radius_, "For --around (default: 128)");
  line.option("--linked-to", "GLOB", query.linked_to, "With a key, such as target or bind, that names this entity");
  line.option("--linked-from", "GLOB", query.linked_from, "Named by a key of this entity");
  line.option("--children", "NODE", query.children_of, "The children of root, NAME, ENTITY or ENTITY/PRIMITIVE");
  line.option("--siblings", "NODE", query.siblings_of, "The other children of this node's parent");
  line.exclusive({"--level", "--children", "--siblings"});
}

void RequestReader::add_results() {
  CommandLine& line = command_line_;
  line.group("Results");
  line.option("--fields", "A,B", fields_,
              "Keys, or: entity primitive kind line children position x y z keys materials layers areas locations");
  line.flag("--count", request_.count, "Print only how many match");
  line.option("--group-by", "A,B", group_by_, "Count the matches for each value of these fields");
  line.option("--sum", "FIELD", sum_, "Add up a field, for each group or for all");
  line.option("--sort", "FIELD", request_.sort, "Order the rows by this field or column");
  line.flag("--reverse", request_.reverse, "Sort from the largest down");
  line.option("--limit", "N", request_.limit, "Print at most N rows of each map");
  line.flag("--no-header", request_.no_header, "Leave out the headings of text and CSV");
  line.flag("--tree", request_.tree, "Print the scene graph, or the part of it that is selected");
  line.option("--depth", "N", request_.depth, "Print only N levels of the tree");
  line.flag("--links", request_.links, "Print the links to and from the matches; as text, for Graphviz");
  line.flag("--assets", request_.assets, "List the classes, materials, models, sounds and other assets in use");
  line.flag("--unused", request_.unused, "List what the mission's folder holds that none of these maps reaches");
  line.option("--why", "NAME", request_.why, "Print the chain of references by which an asset or a file is reached");
  const auto read_expectation = [this](const std::string& text) -> Complaint {
    request_.expect = parse_expectation(text);
    return request_.expect ? Complaint() : "needs a number or a range, such as 1, 2..5, 1.. or ..9";
  };
  line.option("--expect", "N|MIN..MAX", read_expectation, "Exit with 1 unless the count, or the --sum, is this");
}

void RequestReader::add_edits() {
  CommandLine& line = command_line_;
  line.group("Edits (with one of -o, --in-place and --diff)");
  line.option("--set", "KEY=VALUE", set_, "Set a key of the selected entities");
  line.option("--unset", "GLOB", request_.edits.unset, "Remove keys from them");
  line.option("--rename", "NAME", request_.edits.rename, "Rename the one selected entity; links and model follow");
  line.flag("--delete", delete_, "Remove the selection");
  line.flag("--extract", extract_, "Write the selection alone, as a prefab, to -o");
  line.flag("--in-place", request_.in_place, "Replace the maps, and keep their .darkradiant files right");
  line.flag("--diff", request_.diff, "Change nothing, and print what would change; exit with 1 if anything");
  line.exclusive({"--delete", "--extract"});
}

void RequestReader::add_script() {
  CommandLine& line = command_line_;
  line.group("Scripts");
  line.option("--script", "FILE", request_.script, "Run a Lua script, and the rules in it, on each map");
  line.option("--arg", "NAME=VALUE", arguments_, "Give the script args.NAME");
  line.choice("--fail-on", request_.fail_on, {"error", "warning", "info", "never"},
              "The reports that make it exit with 1");
  line.option("--script-seconds", "N", seconds_, "Its time for each map (default: 20)");
  line.option("--script-memory", "MB", megabytes_, "Its memory (default: 256)");
}

Complaint RequestReader::read_lists() {
  for (const std::string& text : where_) {
    Result<query::Condition> condition = query::Condition::parse(text);
    if (!condition) return "--where " + condition.error().message + ", not " + base::in_quotes(text);
    request_.query.conditions.push_back(std::move(*condition));
  }
  for (const std::vector<std::string>* list : {&set_, &arguments_}) {
    for (const std::string& text : *list) {
      const std::size_t equals = text.find('=');
      if (equals == 0 || equals == std::string::npos)
        return (list == &set_ ? "--set needs KEY=VALUE, not " : "--arg needs NAME=VALUE, not ") + base::in_quotes(text);
      const std::string key(base::trim(text.substr(0, equals))), value = text.substr(equals + 1);
      if (list == &set_) request_.edits.set.emplace_back(key, value);
      if (list == &arguments_) request_.script_arguments.push_back({key, value});
    }
  }
  request_.fields = fields_in(fields_);
  request_.group_by = fields_in(group_by_);
  for (const query::Field& field : request_.group_by)
    if (field.name() == "count" || field.name() == "sum") return "to group by that key, write key:" + field.name();
  if (std::ranges::count(request_.fields, "path", &query::Field::name) > 0)
    return "the map's path is given anyway; for a key of that name, write key:path";
  return std::nullopt;
}

Complaint RequestReader::check_combination() const {
  const auto first_given = [&](std::initializer_list<const char*> names) -> Complaint {
    const auto* const found = std::ranges::find_if(names, [&](const char* name) { return command_line_.given(name); });
    return found == names.end() ? Complaint() : *found;
  };
  const Complaint edit = first_given({"--set", "--unset", "--rename", "--delete", "--extract"});
  std::vector<std::string> modes;
  for (const Complaint& mode : {first_given({"--fields"}), first_given({"--group-by", "--sum", "--count"}),
                                first_given({"--tree"}), first_given({"--links"}), first_given({"--assets"}),
                                first_given({"--unused"}), first_given({"--why"}), first_given({"--script"}), edit})
    if (mode) modes.push_back(*mode);
  if (modes.size() > 1) return modes[0] + " and " + modes[1] + " cannot be combined";
  if (request_.count && sum_ && group_by_.empty()) return "--count and --sum go together only with --group-by";

  for (const auto& [option, needed] :
       std::initializer_list<std::pair<const char*, const char*>>{{"--radius", "--around"},
                                                                  {"--depth", "--tree"},
                                                                  {"--reverse", "--sort"},
                                                                  {"--arg", "--script"},
                                                                  {"--fail-on", "--script"},
                                                                  {"--script-seconds", "--script"},
                                                                  {"--script-memory", "--script"}})
    if (command_line_.given(option) && !command_line_.given(needed)) return std::string(option) + " needs " + needed;
  const Complaint rows = first_given({"--sort", "--limit"});
  if (const Complaint other = edit ? edit : first_given({"--tree", "--script"}); rows && other)
    return *rows + " and " + *other + " cannot be combined";
  const Complaint filter =
      first_given({"--level", "--class", "--name", "--where", "--inherits", "--material", "--layer", "--area",
                   "--inside", "--touching", "--around", "--linked-to", "--linked-from", "--children", "--siblings"});
  if (request_.unused && filter) return "--unused looks at whole maps, so it cannot have " + *filter;
  if (request_.why && filter) return "--why looks at whole maps, so it cannot have " + *filter;
  if (request_.why && rows) return *rows + " and --why cannot be combined";
  if (request_.script && request_.format == "csv") return "a script's output is text, json or jsonl";

  const int targets = int{request_.in_place} + int{request_.diff} + int{!request_.output.empty() && !request_.diff};
  if (!edit) return request_.in_place || request_.diff ? "there is no edit to make" : Complaint();
  if (extract_ && (request_.in_place || request_.diff || request_.output.empty())) return "--extract needs -o FILE";
  if (targets != 1) return *edit + " needs one of -o FILE, --in-place and --diff";
  if (request_.format != "text") return "edits have no --format";
  return std::nullopt;
}

Complaint RequestReader::finish() {
  if (request_.inputs.empty()) return "name at least one map or folder, or - for standard input";
  if (Complaint complaint = read_lists()) return complaint;
  if (radius_ && *radius_ < 0) return "--radius cannot be negative";
  if (seconds_ && *seconds_ <= 0) return "--script-seconds must be above 0";

  query::Query& query = request_.query;
  if (extract_ && !command_line_.given("--level")) level_ = "any";
  query.level = static_cast<query::NodeLevel>(std::ranges::find(level_names, level_) - level_names.begin());
  query.keys = own_keys_ ? query::KeySource::own : query::KeySource::inherited;
  query.radius = radius_.value_or(query.radius);
  if (sum_) request_.sum.emplace(*sum_);
  if (delete_ || extract_) request_.edits.removal = delete_ ? query::Removal::selection : query::Removal::all_else;
  if (seconds_) request_.script_limits.seconds = *seconds_;
  constexpr std::size_t most_megabytes = std::size_t{1} << 20;
  if (megabytes_) request_.script_limits.memory_bytes = std::min(*megabytes_, most_megabytes) << 20;
  return check_combination();
}

}  // namespace d3map::tools
