#pragma once

#include <string>
#include <vector>

#include "d3cull/stage.hpp"
#include "measure/light_costs.hpp"

namespace d3map::tools {

/// How the budgets that are set have fared. An option takes the place of the setting in d3map.toml.
class Verdicts {
 public:
  Verdicts(const Stage& stage, std::span<const measure::CostedView> views);
  Verdicts(const Stage& stage, const measure::LightRanking& ranking);

  /// No budget is set.
  bool empty() const { return verdicts_.empty(); }
  base::Json json() const;
  /// A line for each budget.
  std::string text() const;
  /// Gives the report its exit code, and says why where the format does not.
  MapReport judge(MapReport report) const;

 private:
  struct Verdict {
    std::string_view measure;
    std::size_t limit = 0;
    std::size_t most = 0;
    /// How many views, or surfaces, exceed the limit.
    std::size_t over = 0;
  };
  std::string describe(const Verdict& verdict) const;

  const Stage& stage_;
  std::string_view things_;
  std::vector<Verdict> verdicts_;
};

/// The most lights that a surface should have: the budget, else the usual advice.
std::size_t surface_light_limit(const Stage& stage);

}  // namespace d3map::tools
