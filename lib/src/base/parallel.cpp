#include "base/parallel.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <utility>

namespace d3map::base {
namespace {

using Clock = std::chrono::steady_clock;

/// Starting oneTBB and its threads takes longer than all the work on a small map. So loops run on the caller's thread
/// until they have used this up.
std::atomic<Clock::rep> time_before_threads = Clock::duration(std::chrono::microseconds(1500)).count();
/// Inside with_threads(1).
thread_local bool alone = false;

/// Runs the start of a loop on this thread, for as long as that is the better way, and gives where it got to.
std::size_t run_without_threads(std::size_t count, std::size_t grain,
                                FunctionRef<void(std::size_t, std::size_t)> body) {
  if (alone || count <= grain) {
    body(0, count);
    return count;
  }
  std::size_t done = 0;
  while (done < count && time_before_threads.load(std::memory_order_relaxed) > 0) {
    const Clock::time_point start = Clock::now();
    const std::size_t begin = std::exchange(done, std::min(count, done + grain));
    body(begin, done);
    time_before_threads.fetch_sub((Clock::now() - start).count(), std::memory_order_relaxed);
  }
  return done;
}

}  // namespace

void with_threads(std::size_t threads, FunctionRef<void()> work) {
  if (threads == 1) {
    struct Restore {
      bool before;
      ~Restore() { alone = before; }
    } const restore{std::exchange(alone, true)};
    return work();
  }
  if (threads == 0 || threads >= thread_count()) return work();
  tbb::task_arena(static_cast<int>(threads)).execute([&] { work(); });
}

std::size_t thread_count() { return alone ? 1 : static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

void parallel_ranges(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> body) {
  const std::size_t done = run_without_threads(count, grain, body);
  if (done == count) return;
  using Range = tbb::blocked_range<std::size_t>;
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(Range(done, count, grain), [&](const Range& range) { body(range.begin(), range.end()); });
  });
}

void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> body) {
  parallel_ranges(count, 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  });
}

void parallel_in_order(std::size_t count, FunctionRef<std::function<void()>(std::size_t)> work) {
  std::size_t next = run_without_threads(count, 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) work(i)();
  });
  if (next == count) return;
  using Finish = std::function<void()>;
  const auto hand_out = [&](tbb::flow_control& control) {
    if (next == count) control.stop();
    return next < count ? next++ : count;
  };
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_pipeline(
        2 * thread_count(),
        tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, hand_out) &
            tbb::make_filter<std::size_t, Finish>(tbb::filter_mode::parallel, work) &
            tbb::make_filter<Finish, void>(tbb::filter_mode::serial_in_order, [](const Finish& finish) { finish(); }));
  });
}

}  // namespace d3map::base
