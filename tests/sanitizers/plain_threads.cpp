// base/parallel.hpp on plain threads, for ThreadSanitizer. Every loop is cut as finely as it can be, whatever its
// grain, so that the small maps of the tests take the threaded paths.
#include <algorithm>
#include <future>
#include <utility>
#include <vector>

#include "base/parallel.hpp"

namespace d3map::base {
namespace {

thread_local std::size_t threads_allowed = 3;

}  // namespace

void with_threads(std::size_t threads, FunctionRef<void()> work) {
  const std::size_t before = std::exchange(threads_allowed, threads == 0 ? threads_allowed : threads);
  work();
  threads_allowed = before;
}

std::size_t thread_count() { return threads_allowed; }

void parallel_ranges(std::size_t count, std::size_t /*grain*/, FunctionRef<void(std::size_t, std::size_t)> body) {
  const std::size_t parts = std::min(count, threads_allowed);
  if (parts < 2) return body(0, count);
  std::vector<std::future<void>> running;
  running.reserve(parts);
  for (std::size_t part = 0; part < parts; ++part)
    running.push_back(std::async(std::launch::async, [=] { body(count * part / parts, count * (part + 1) / parts); }));
  for (std::future<void>& each : running) each.get();
}

void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> body) {
  parallel_ranges(count, 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  });
}

void parallel_in_order(std::size_t count, FunctionRef<std::function<void()>(std::size_t)> work) {
  const std::size_t window = threads_allowed;
  const std::launch policy = window > 1 ? std::launch::async : std::launch::deferred;
  std::vector<std::future<std::function<void()>>> started;
  for (std::size_t done = 0; done < count; ++done) {
    while (started.size() < std::min(count, done + window)) started.push_back(std::async(policy, work, started.size()));
    started[done].get()();
  }
}

}  // namespace d3map::base
