// Runs Lua that nobody has vouched for. It gets Lua's computing libraries and one door to the outside: the host.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <thread>

#include "base/function_ref.hpp"
#include "d3map/result.hpp"
#include "query/value.hpp"

namespace d3map::lua {

using query::Value;

/// For one run: a script on a map, or one rule on a map.
struct ScriptLimits {
  double seconds = 20;
  /// What a script writes out may take a quarter as much again.
  std::size_t memory_bytes = std::size_t{256} << 20;
};

using ThreadTaker = std::function<void(std::thread)>;

struct Script {
  /// Names it in errors.
  std::string path;
  std::string text;
  /// As in LintOptions.
  ThreadTaker take_stuck_thread;
  /// The line at which a run was given up as stuck, or 0. Such a script is not run again.
  std::shared_ptr<std::atomic<int>> stuck_at = std::make_shared<std::atomic<int>>(0);
};

/// Answers the calls that prelude.lua makes for the script. An exception becomes a Lua error with its text.
using Host = base::FunctionRef<Value(std::string_view function, std::span<const Value> arguments)>;

/// The script runs on a thread of its own, and is interrupted at the first line that it reaches after its time is up.
/// Nothing can interrupt a call into Lua's library, such as a pattern that backtracks for years: that thread is cut off
/// from the host, and handed over or waited for.
Status run_in_sandbox(const Script& script, const ScriptLimits& limits, Host host);

}  // namespace d3map::lua
