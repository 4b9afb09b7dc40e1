#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

#include "base/posix.hpp"
#include "base/process.hpp"

namespace d3map::base {
namespace {

/// Gives 0 or the reason why not.
int start_program(pid_t& child, std::vector<std::string> words, int output) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  ::posix_spawn_file_actions_init(&streams);
  ::posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
  ::posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // The tools ignore these two, which a program would inherit.
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  sigaddset(&restored, SIGXFSZ);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigdefault(&attributes, &restored);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  const int code = ::posix_spawnp(&child, pointers.front(), &streams, &attributes, pointers.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&streams);
  return code;
}

}  // namespace

Result<ProgramRun> run_program(const std::string& program, const std::vector<std::string>& arguments) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return failure("start " + program, {}, errno);
  Descriptor reader(ends[0]), writer(ends[1]);
  std::vector<std::string> words{program};
  words.insert(words.end(), arguments.begin(), arguments.end());
  pid_t child = 0;
  if (const int code = start_program(child, std::move(words), writer.get()); code != 0)
    return failure("start " + program, {}, code);
  writer.reset(-1);

  ProgramRun run;
  std::vector<char> buffer(std::size_t{1} << 16);
  ssize_t count = 0;
  do {
    count = ::read(reader.get(), buffer.data(), buffer.size());
    if (count > 0) run.output.append(buffer.data(), static_cast<std::size_t>(count));
  } while (count > 0 || (count < 0 && errno == EINTR));
  const int read_error = count < 0 ? errno : 0;
  reader.reset(-1);

  int status = 0;
  while (::waitpid(child, &status, 0) < 0)
    if (errno != EINTR) return failure("wait for " + program, {}, errno);
  if (read_error != 0) return failure("read from " + program, {}, read_error);
  if (WIFEXITED(status)) run.exit_code = WEXITSTATUS(status);
  return run;
}

Result<std::filesystem::path> own_program() {
  std::error_code error;
  std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", error);
  if (error) return failure("find this program's file", {}, error.value());
  return path;
}

std::vector<std::string> environment_names() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text(*entry);
    names.emplace_back(text.substr(0, text.find('=')));
  }
  return names;
}

}  // namespace d3map::base
