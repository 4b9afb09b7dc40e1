#pragma once

#include <atomic>
#include <cstddef>

#include "world/limits.hpp"

namespace d3map::world {

/// Shared by all threads. The sums do not depend on their order, so neither does whether it runs out.
class Budget {
 public:
  /// For work on so many brushes, or other nodes.
  explicit Budget(std::size_t nodes)
      : step_limit_(base_steps + steps_per_node * nodes), item_limit_(base_items + items_per_node * nodes) {}

  bool exhausted() const { return steps_ > step_limit_ || items_ > item_limit_; }

  /// One task's share, which it passes on in batches.
  class Tab {
   public:
    explicit Tab(Budget& budget) : budget_(budget), exhausted_(budget.exhausted()) {}
    Tab(const Tab&) = delete;
    Tab& operator=(const Tab&) = delete;
    ~Tab() { settle(); }

    /// False once the budget has run out.
    bool spend(std::size_t steps, std::size_t items = 0) {
      steps_ += steps;
      items_ += items;
      if (steps_ + items_ > batch) settle();
      return !exhausted_;
    }

   private:
    static constexpr std::size_t batch = 50'000;

    void settle() {
      budget_.steps_ += steps_;
      budget_.items_ += items_;
      steps_ = items_ = 0;
      exhausted_ = budget_.exhausted();
    }

    Budget& budget_;
    bool exhausted_;
    std::size_t steps_ = 0;
    std::size_t items_ = 0;
  };

 private:
  std::size_t step_limit_;
  std::size_t item_limit_;
  std::atomic<std::size_t> steps_ = 0;
  std::atomic<std::size_t> items_ = 0;
};

}  // namespace d3map::world
