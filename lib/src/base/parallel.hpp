// The only door to oneTBB. Loops may nest, and may run while a lock is held: a thread that waits for a loop
// works on nothing but that loop.
#pragma once

#include <cstddef>
#include <functional>

#include "base/function_ref.hpp"

namespace d3map::base {

/// Runs `work`, and every loop within it, on at most `threads` threads; 0 means one per core.
void with_threads(std::size_t threads, FunctionRef<void()> work);

/// How many threads a loop started here may use.
std::size_t thread_count();

/// Calls `body(begin, end)` on ranges that cover [0, count). A range of `grain` items or fewer is not split.
void parallel_ranges(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> body);

/// Calls `body(i)` for each i in [0, count). For items that are each worth a task of their own.
void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> body);

/// Runs `work(i)` in parallel, and the functions that they return one at a time in the order of i. Only a few
/// items are under way at once, so memory does not grow with `count`.
void parallel_in_order(std::size_t count, FunctionRef<std::function<void()>(std::size_t)> work);

}  // namespace d3map::base
