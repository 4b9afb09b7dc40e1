#include "lint/sight_rules/observations.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "base/parallel.hpp"
#include "level/sight_of.hpp"

namespace d3map::lint {

const sight::Sight* known_sight(const LevelState& level, Findings& out) {
  const sight::Sight* sight = level::sight_of(level);
  if (sight != nullptr && sight->is_known()) return sight;
  out.skip(std::string(sight::describe(sight != nullptr ? sight->reach().state() : sight::Reach::State::too_large)));
  return nullptr;
}

std::string units_text(double length) {
  const std::string number = fmt::format("{:.2g}", length);
  return number + (number == "1" ? " unit" : " units");
}

Judgement Judgement::open() {
  Judgement judgement;
  judgement.is_open = true;
  return judgement;
}

void report_judgements(std::size_t count, base::FunctionRef<Judgement(std::size_t)> judge, std::string_view things,
                       std::size_t unknown, const LevelState& level, Findings& out) {
  std::map<std::pair<double, std::size_t>, Observation> faults;
  std::mutex faults_mutex;
  std::atomic<std::size_t> open = unknown;
  base::parallel_ranges(count, 32, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      Judgement judgement = judge(i);
      if (judgement.is_open) ++open;
      if (!judgement.fault) continue;
      const std::lock_guard lock(faults_mutex);
      faults.emplace(std::pair(-judgement.fault->prominence, i), std::move(*judgement.fault));
    }
  });
  for (auto& [rank, fault] : faults) {
    Draft& finding =
        fault.face ? out.add(*fault.face, std::move(fault.message)) : out.add(fault.node, std::move(fault.message));
    finding.cause = std::move(fault.cause);
    finding.position = fault.position;
    finding.highlights = std::move(fault.highlights);
    if (fault.face) highlight(finding, HighlightRole::subject, *fault.face, level);
    if (fault.other_face) highlight(finding, HighlightRole::other, *fault.other_face, level);
    finding.trail = std::move(fault.trail);
    if (fault.eye) finding.viewpoint = {glm::round(*fault.eye), fault.target.value_or(fault.position)};
    if (fault.severity) finding.severity = *fault.severity;
    if (!fault.remedy.empty()) finding.remedy = fault.remedy;
  }
  if (open > 0) out.skip_in_part(fmt::format("{} left unjudged for want of a model's shape: {}", things, open.load()));
}

}  // namespace d3map::lint
