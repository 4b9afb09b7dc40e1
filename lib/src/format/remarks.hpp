// What a conversion lost, assumed or added.
#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "d3map/map.hpp"

namespace d3map::format {

/// A refusal fails any conversion, a loss a strict one, and a note none.
enum class Weight { refusal, loss, note };

struct Remark {
  Weight weight;
  /// The message, and the first place that it concerns.
  Error text;
};

/// Counts the times that each thing happens. Any thread may add.
class Remarks {
 public:
  explicit Remarks(const Map& map) : map_(map) {}

  /// `what` is a plural, such as "meshes left out"; its count is put after it.
  void count(Weight weight, std::string_view what, Node node, std::size_t times = 1);
  /// The same at a place in the map's source.
  void count(Weight weight, std::string_view what, const char* at, std::size_t times = 1);
  /// For one thread at a time.
  void add(Weight weight, std::string message);
  void add(Weight weight, Error text) { others_.push_back({weight, std::move(text)}); }

  /// By weight. The order does not depend on threads.
  std::vector<Remark> all() const;

 private:
  struct Tally {
    Weight weight = Weight::note;
    std::size_t times = 0;
    const char* first = nullptr;
  };

  const Map& map_;
  std::mutex mutex_;
  std::map<std::string, Tally, std::less<>> tallies_;
  std::vector<Remark> others_;
};

/// The first few in quotes, and how many more there are.
std::string some_of(const std::vector<std::string_view>& names);

}  // namespace d3map::format
