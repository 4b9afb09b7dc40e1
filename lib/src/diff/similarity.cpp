#include "diff/similarity.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "diff/hash.hpp"

namespace d3map::diff {
namespace {

constexpr std::size_t most_comparisons = 64;

/// Points on a line, such that points on a grid rarely meet and close ones stay within `window`.
double along_line(const Vec3& point) { return glm::dot(point, Vec3(1, 0.7548776662, 0.5698402910)); }
constexpr double window = 10 * distance_tolerance;

/// Values by Spot.
template <typename Value>
class SpotIndex {
 public:
  void add(const Spot& spot, Value value) { entries_.emplace(Key{spot.group, along_line(spot.point)}, value); }

  /// Offers the values near the spot until one is wanted. That one is removed if `remove` says so.
  template <typename Wanted>
  std::optional<Value> find(const Spot& spot, const Wanted& wanted, bool remove) {
    const double place = along_line(spot.point);
    auto entry = entries_.lower_bound({spot.group, place - window});
    for (std::size_t tried = 0; tried < most_comparisons; ++tried, ++entry) {
      if (entry == entries_.end() || entry->first > Key{spot.group, place + window}) break;
      const Value value = entry->second;
      if (!wanted(value)) continue;
      if (remove) entries_.erase(entry);
      return value;
    }
    return std::nullopt;
  }

 private:
  using Key = std::pair<std::uint64_t, double>;
  std::multimap<Key, Value> entries_;
};

void join(Candidate& before, Candidate& after, PairVisitor visit) {
  if (before.paired || after.paired) return;
  before.paired = after.paired = true;
  visit(before, after);
}

struct Option {
  Candidate* before;
  Candidate* after;
  /// The lowest is taken first.
  std::pair<double, double> rank;
};

void join_best_first(std::vector<Option>& options, PairVisitor visit) {
  std::ranges::stable_sort(options, {}, &Option::rank);
  for (const Option& option : options) join(*option.before, *option.after, visit);
}

Vec3 offset_between(const Candidate& from, const Candidate& to) {
  return to.content.bounds.center() - from.content.bounds.center();
}

/// Sets of candidates that are translations of each other.
std::vector<Candidates> sort_into_forms(const Candidates& candidates) {
  std::vector<Candidates> forms;
  SpotIndex<std::size_t> index;
  for (const bool old : {true, false}) {
    for (Candidate* candidate : old ? candidates.before : candidates.after) {
      if (candidate->paired) continue;
      const Content& content = candidate->content;
      const Spot spot{Hash().word(candidate->owner).word(content.structure).word(content.palette).value(),
                      content.bounds.size()};
      const auto has_its_form = [&](std::size_t form) {
        const Candidate& model = *forms[form].before.front();
        return same_form(model.content, content, {.origin = offset_between(model, *candidate)});
      };
      if (const std::optional<std::size_t> form = index.find(spot, has_its_form, false)) {
        (old ? forms[*form].before : forms[*form].after).push_back(candidate);
      } else if (old) {
        index.add(spot, forms.size());
        forms.push_back({{candidate}, {}});
      }
    }
  }
  return forms;
}

/// Its planes or points, rounded. One that falls on the other side of a rounding only weakens the evidence.
std::vector<std::uint64_t> features_of(const Candidate& candidate) {
  std::vector<std::uint64_t> features;
  const auto add = [&](const Vec3& coarse, const Vec3& fine) {
    features.push_back(
        Hash().word(candidate.owner).vector(glm::round(coarse * 8.0)).vector(glm::round(fine * 1024.0)).value());
  };
  for (const Facet& facet : candidate.content.facets) add(Vec3(facet.plane.d), facet.plane.normal);
  for (const Vertex& point : candidate.content.points) add(point.position, Vec3(0));
  std::ranges::sort(features);
  features.erase(std::unique(features.begin(), features.end()), features.end());
  return features;
}

/// The share of the smaller box that lies in the other, and of the larger. Flat boxes get some thickness.
std::pair<double, double> overlap(const Box& a, const Box& b) {
  const auto volume = [](const Box& box) {
    const Vec3 size = glm::max(box.grown(0.05).size(), 0.0);
    return size.x * size.y * size.z;
  };
  const double common = volume({glm::max(a.min, b.min), glm::min(a.max, b.max)});
  return {common / std::min(volume(a), volume(b)), common / std::max(volume(a), volume(b))};
}

}  // namespace

void pair_at_same_spot(const Candidates& candidates, base::FunctionRef<Spot(const Candidate&)> spot_of,
                       base::FunctionRef<bool(const Candidate&, const Candidate&)> acceptable, PairVisitor visit) {
  SpotIndex<Candidate*> index;
  for (Candidate* after : candidates.after)
    if (!after->paired) index.add(spot_of(*after), after);
  for (Candidate* before : candidates.before) {
    if (before->paired) continue;
    const auto fits = [&](const Candidate* after) { return acceptable(*before, *after); };
    if (const std::optional<Candidate*> after = index.find(spot_of(*before), fits, true)) join(*before, **after, visit);
  }
}

void pair_translated(const Candidates& candidates, PairVisitor visit) {
  std::vector<Option> options;
  for (Candidates& form : sort_into_forms(candidates)) {
    if (std::min(form.before.size(), form.after.size()) <= most_comparisons / 2) {
      for (Candidate* before : form.before)
        for (Candidate* after : form.after) options.push_back({before, after});
      continue;
    }
    // A common offset keeps this order.
    const auto place = [](const Candidate* candidate) { return along_line(candidate->content.bounds.center()); };
    std::ranges::stable_sort(form.before, {}, place);
    std::ranges::stable_sort(form.after, {}, place);
    for (std::size_t i = 0; i < std::min(form.before.size(), form.after.size()); ++i)
      options.push_back({form.before[i], form.after[i]});
  }
  const auto rounded_offset = [](const Option& option) {
    return Hash().vector(glm::round(offset_between(*option.before, *option.after) * 8.0)).value();
  };
  std::unordered_map<std::uint64_t, double> votes;
  for (const Option& option : options) ++votes[rounded_offset(option)];
  for (Option& option : options)
    option.rank = {-votes[rounded_offset(option)], glm::length(offset_between(*option.before, *option.after))};
  join_best_first(options, visit);
}

void pair_turned(const Candidates& candidates, PairVisitor visit) {
  // By a length that no rotation changes.
  const auto spot = [](const Candidate& candidate) {
    const Content& content = candidate.content;
    double reach = 0;
    for (const Vertex& point : content.points)
      reach = std::max(reach, glm::distance(point.position, content.points.front().position));
    for (const Facet& facet : content.facets) reach += facet.plane.distance(content.middle);
    if (!std::isfinite(reach)) reach = 0;
    return Spot{Hash().word(candidate.owner).word(content.structure).word(content.palette).value(), {reach, 0, 0}};
  };
  SpotIndex<Candidate*> index;
  for (Candidate* after : candidates.after)
    if (!after->paired) index.add(spot(*after), after);
  std::vector<Option> options;
  for (Candidate* before : candidates.before) {
    if (before->paired) continue;
    const auto offer = [&](Candidate* after) {
      if (turning_motion(before->content, after->content))
        options.push_back({before, after, {glm::length(offset_between(*before, *after)), 0}});
      return false;
    };
    index.find(spot(*before), offer, false);
  }
  join_best_first(options, visit);
}

void pair_reshaped(const Candidates& candidates, PairVisitor visit) {
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> holders;
  std::vector<std::vector<std::uint64_t>> new_features(candidates.after.size());
  for (std::size_t i = 0; i < candidates.after.size(); ++i) {
    if (candidates.after[i]->paired) continue;
    new_features[i] = features_of(*candidates.after[i]);
    for (const std::uint64_t feature : new_features[i]) holders[feature].push_back(i);
  }
  std::vector<Option> options;
  for (Candidate* before : candidates.before) {
    if (before->paired) continue;
    const std::vector<std::uint64_t> features = features_of(*before);
    std::vector<std::size_t> neighbours;
    // A plane that very many share, such as a floor, tells nothing.
    for (const std::uint64_t feature : features)
      if (const auto found = holders.find(feature); found != holders.end() && found->second.size() <= most_comparisons)
        neighbours.insert(neighbours.end(), found->second.begin(), found->second.end());
    std::ranges::sort(neighbours);
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());

    for (const std::size_t neighbour : neighbours) {
      Candidate* const after = candidates.after[neighbour];
      const auto [of_smaller, of_larger] = overlap(before->content.bounds, after->content.bounds);
      if (!(of_smaller > 0.25) || after->primitive.kind() != before->primitive.kind()) continue;
      const auto shared = static_cast<double>(std::ranges::count_if(features, [&](std::uint64_t feature) {
        return std::ranges::binary_search(new_features[neighbour], feature);
      }));
      const double share = shared / static_cast<double>(std::min(features.size(), new_features[neighbour].size()));
      if (share >= (before->content.facets.empty() ? 0.33 : 0.5))
        options.push_back({before, after, {-share, -of_larger}});
    }
  }
  join_best_first(options, visit);
}

}  // namespace d3map::diff
