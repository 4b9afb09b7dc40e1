// What the user asks of d3query.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "common/options.hpp"
#include "lua/sandbox.hpp"
#include "query/edits.hpp"
#include "query/select.hpp"

namespace d3map::tools {

struct Expectation {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  /// As it was given.
  std::string text;

  bool is_met_by(double value) const { return min <= value && value <= max; }
};

struct Request : CommonOptions {
  query::Query query;

  std::vector<query::Field> fields;
  std::vector<query::Field> group_by;
  std::optional<query::Field> sum;
  std::optional<std::string> sort;
  bool reverse = false;
  std::optional<std::size_t> limit;
  bool no_header = false;
  bool count = false;
  bool tree = false;
  std::optional<std::size_t> depth;
  bool links = false;
  bool assets = false;
  bool unused = false;
  std::optional<std::string> why;
  std::optional<Expectation> expect;

  query::Edits edits;
  bool in_place = false;
  bool diff = false;

  std::optional<std::string> script;
  query::Value::Record script_arguments;
  lua::ScriptLimits script_limits;
  std::string fail_on = "error";
};

/// Fills a Request from the command line.
class RequestReader {
 public:
  RequestReader(CommandLine& command_line, Request& request);
  /// After parsing. Returns what is wrong with the arguments, or nothing.
  std::optional<std::string> finish();

 private:
  void add_selection();
  void add_results();
  void add_edits();
  void add_script();
  std::optional<std::string> read_lists();
  std::optional<std::string> check_combination() const;

  CommandLine& command_line_;
  Request& request_;
  std::string level_ = "entity";
  std::vector<std::string> where_, fields_, group_by_, set_, arguments_;
  std::optional<std::string> sum_;
  std::optional<double> radius_, seconds_;
  std::optional<std::size_t> megabytes_;
  bool own_keys_ = false, delete_ = false, extract_ = false;
};

}  // namespace d3map::tools
