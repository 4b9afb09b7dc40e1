#include "base/parallel.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include "base/os_thread.hpp"

namespace d3map::base {

void with_threads(std::size_t threads, FunctionRef<void()> work) {
  if (threads == 0 || threads >= thread_count()) return work();
  tbb::task_arena(static_cast<int>(threads)).execute([&] { work(); });
}

std::size_t thread_count() { return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

void parallel_ranges(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> body) {
  if (count <= grain) return body(0, count);
  using Range = tbb::blocked_range<std::size_t>;
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(Range(0, count, grain), [&](const Range& range) {
      tune_heap_of_this_thread();
      body(range.begin(), range.end());
    });
  });
}

void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> body) {
  parallel_ranges(count, 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  });
}

void parallel_in_order(std::size_t count, FunctionRef<std::function<void()>(std::size_t)> work) {
  if (count == 1) return work(0)();
  using Finish = std::function<void()>;
  std::size_t next = 0;
  const auto hand_out = [&](tbb::flow_control& control) {
    if (next == count) control.stop();
    return next < count ? next++ : count;
  };
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_pipeline(
        2 * thread_count(),
        tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, hand_out) &
            tbb::make_filter<std::size_t, Finish>(tbb::filter_mode::parallel, [&](std::size_t i) { return work(i); }) &
            tbb::make_filter<Finish, void>(tbb::filter_mode::serial_in_order, [](const Finish& finish) { finish(); }));
  });
}

}  // namespace d3map::base
