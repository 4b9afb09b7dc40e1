#include "lua/sandbox.hpp"

#include <fmt/format.h>

#include <charconv>
#include <chrono>
#include <cstdlib>
#include <future>
#include <lua.hpp>
#include <mutex>
#include <thread>

#include "base/parallel.hpp"
#include "lua/lua_values.hpp"
#include "prelude_lua.hpp"

namespace d3map::lua {
namespace {

constexpr std::string_view script_prefix = "script:";
constexpr std::size_t longest_message = 1000;
/// For an interrupted script to unwind.
constexpr std::chrono::milliseconds grace(250);

/// Shared by the thread that runs a script and the one that waits for it, either of which may be the last.
struct Run {
  Run(const Script& its_script, const ScriptLimits& its_limits, Host its_host)
      : script(its_script), limits(its_limits), host(its_host) {}

  const Script script;
  const ScriptLimits limits;
  std::atomic<bool> out_of_time = false;
  std::atomic<int> line = 0;

  /// Held for each call of the host.
  std::mutex mutex;
  std::optional<Host> host;

  // The script's thread alone uses these.
  std::size_t bytes_used = 0;
  Value reply;
  std::string prelude_code;
};

Run& run_of(lua_State* lua) {
  void* run = nullptr;
  lua_getallocf(lua, &run);
  return *static_cast<Run*>(run);
}

void* allocate(void* user, void* block, std::size_t old_size, std::size_t new_size) {
  Run& run = *static_cast<Run*>(user);
  const std::size_t others = run.bytes_used - (block != nullptr ? old_size : 0);
  if (new_size == 0) {
    std::free(block);
    run.bytes_used = others;
    return nullptr;
  }
  void* const moved = new_size <= run.limits.memory_bytes - others ? std::realloc(block, new_size) : nullptr;
  if (moved != nullptr) run.bytes_used = others + new_size;
  return moved;
}

/// Lua calls it on each new line and each jump back, in coroutines too. Once the time is up it fails every time, so
/// a `pcall` gains nothing. The prelude has no lines.
void on_line(lua_State* lua, lua_Debug* event) {
  Run& run = run_of(lua);
  if (run.out_of_time.load(std::memory_order_relaxed)) {
    lua_pushnil(lua);
    lua_error(lua);
  }
  if (event->currentline > 0) run.line.store(event->currentline, std::memory_order_relaxed);
}

/// Leaves the result, or else the error's text, in `run.reply`.
bool ask_host(lua_State* lua, Run& run) {
  const int count = lua_gettop(lua);
  try {
    std::size_t bytes_left = run.limits.memory_bytes / 4;
    Value::List arguments;
    for (int i = 1; i <= count; ++i) arguments.push_back(read_value(lua, i, bytes_left));
    const std::lock_guard lock(run.mutex);
    run.reply = run.host.value()(std::get<std::string>(arguments.at(0).data), std::span(arguments).subspan(1));
    return true;
  } catch (const std::exception& error) {
    lua_settop(lua, count);
    run.reply = std::string_view(error.what());
    return false;
  }
}

int call_host(lua_State* lua) {
  Run& run = run_of(lua);
  const bool answered = ask_host(lua, run);
  push_value(lua, run.reply);
  return answered ? 1 : lua_error(lua);
}

/// Unlike Lua's getmetatable(), it cannot be misled by `__metatable`.
int real_metatable(lua_State* lua) { return lua_getmetatable(lua, 1); }

int keep_code(lua_State* lua, const void* bytes, std::size_t size, void* /*user*/) {
  run_of(lua).prelude_code.append(static_cast<const char*>(bytes), size);
  return 0;
}

void load(lua_State* lua, std::string_view code, const char* name, const char* mode) {
  if (luaL_loadbufferx(lua, code.data(), code.size(), name, mode) != LUA_OK) lua_error(lua);
}

/// Stripped of its lines, so that an error is always placed in the script.
void push_prelude(lua_State* lua) {
  load(lua, prelude_lua, "=prelude", "t");
  lua_dump(lua, keep_code, nullptr, 1);
  lua_pop(lua, 1);
  load(lua, run_of(lua).prelude_code, "=prelude", "b");
}

/// In protected mode.
int start(lua_State* lua) {
  constexpr luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
                                    {LUA_MATHLIBNAME, luaopen_math}, {LUA_STRLIBNAME, luaopen_string},
                                    {LUA_TABLIBNAME, luaopen_table}, {LUA_UTF8LIBNAME, luaopen_utf8}};
  for (const luaL_Reg& library : libraries) luaL_requiref(lua, library.name, library.func, 1);
  lua_settop(lua, 0);

  push_prelude(lua);
  load(lua, run_of(lua).script.text, "=script", "t");
  lua_pushcfunction(lua, call_host);
  lua_pushcfunction(lua, real_metatable);
  luaL_newmetatable(lua, vector_metatable);
  luaL_newmetatable(lua, node_metatable);
  push_node(lua, {0});
  luaL_setmetatable(lua, node_metatable);
  lua_pop(lua, 1);
  lua_sethook(lua, on_line, LUA_MASKLINE, 0);
  lua_call(lua, 5, 0);
  return 0;
}

Error error_at(const Script& script, int line, std::string message) {
  const auto row = static_cast<std::size_t>(line);
  return {.message = std::move(message), .path = script.path, .line = row, .column = row > 0 ? 1U : 0U};
}

Error out_of_time(const Script& script, const ScriptLimits& limits, int line) {
  return error_at(script, line, fmt::format("the script ran for more than {} seconds", limits.seconds));
}

/// Lua puts a position in front of most messages, and another for each coroutine that they pass through.
Error failure(const Run& run, std::string_view text) {
  int line = run.line;
  for (std::size_t end = 0; (end = text.find(": ")) != std::string_view::npos; text.remove_prefix(end + 2)) {
    const std::string_view position = text.substr(0, end);
    if (position == "?" || position.starts_with("?:")) continue;
    if (!position.starts_with(script_prefix)) break;
    std::from_chars(position.data() + script_prefix.size(), position.data() + position.size(), line);
  }
  if (text == "not enough memory")
    return error_at(run.script, line, fmt::format("the script needs more than {} MB", run.limits.memory_bytes >> 20));
  return error_at(run.script, std::max(line, 0), std::string(text.substr(0, longest_message)));
}

Status execute(Run& run) {
  const std::unique_ptr<lua_State, void (*)(lua_State*)> state(lua_newstate(allocate, &run), lua_close);
  lua_State* const lua = state.get();
  if (lua == nullptr) return failure(run, "not enough memory");
  lua_pushcfunction(lua, start);
  const int result = lua_pcall(lua, 0, 0, 0);
  if (run.out_of_time) return out_of_time(run.script, run.limits, run.line);
  if (result == LUA_OK) return success;
  if (lua_type(lua, -1) == LUA_TSTRING) return failure(run, lua_tostring(lua, -1));
  return failure(run, fmt::format("the script raised a {} as its error", luaL_typename(lua, -1)));
}

}  // namespace

Status run_in_sandbox(const Script& script, const ScriptLimits& limits, Host host) {
  if (const int line = *script.stuck_at; line != 0) return out_of_time(script, limits, line);
  const auto run = std::make_shared<Run>(script, limits, host);
  std::packaged_task<Status()> task([run, threads = base::thread_count()] {
    Status outcome = success;
    base::with_threads(threads, [&] { outcome = execute(*run); });
    return outcome;
  });
  std::future<Status> outcome = task.get_future();
  std::thread thread(std::move(task));

  constexpr double a_day = 86'400;
  const std::chrono::duration<double> time(std::min(limits.seconds, a_day));
  run->out_of_time = outcome.wait_for(time) == std::future_status::timeout;
  if (outcome.wait_for(grace) == std::future_status::timeout) {
    const std::lock_guard lock(run->mutex);
    run->host.reset();
  }
  // It may only have been waiting for the host.
  if (outcome.wait_for(grace) == std::future_status::ready || !script.take_stuck_thread) {
    thread.join();
    return outcome.get();
  }
  script.take_stuck_thread(std::move(thread));
  *script.stuck_at = std::max(run->line.load(), 1);
  return out_of_time(script, limits, *script.stuck_at);
}

}  // namespace d3map::lua
