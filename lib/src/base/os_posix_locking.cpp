// What keeps other programs and signals from coming between the steps of a save.
#include <fcntl.h>
#include <sys/file.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <thread>

#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/posix.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;

// Each side sets its own of these before it reads the other, so a guard and a signal cannot miss each other.
std::atomic<int> live_guards = 0;
std::atomic<int> deferred_signal = 0;
thread_local int guards_of_this_thread = 0;

void end_process_if_unguarded() {
  const int number = deferred_signal;
  if (number == 0 || live_guards > 0) return;
  std::signal(number, SIG_DFL);
  ::kill(::getpid(), number);
}

void on_interrupt(int number) {
  deferred_signal = number;
  end_process_if_unguarded();
}

/// Closes the gap between looking at the target and renaming. Nothing if the file system cannot do it.
std::optional<Result<bool>> replace_without_gap([[maybe_unused]] const fs::path& staged,
                                                [[maybe_unused]] const fs::path& target,
                                                [[maybe_unused]] const std::optional<FileStamp>& stamp) {
#ifdef RENAME_EXCHANGE
  const auto move = [&](unsigned how) {
    return ::renameat2(AT_FDCWD, staged.c_str(), AT_FDCWD, target.c_str(), how) == 0;
  };
  if (!move(stamp ? RENAME_EXCHANGE : RENAME_NOREPLACE)) {
    if (errno == (stamp ? ENOENT : EEXIST)) return false;
    return std::nullopt;
  }
  if (!stamp) return true;
  if (stamp_of_file(staged) == stamp) {
    ::unlink(staged.c_str());
    return true;
  }
  if (move(RENAME_EXCHANGE)) return false;
  return failure("write", path_text(target), errno);
#else
  return std::nullopt;
#endif
}

}  // namespace

Result<bool> replace_if_unchanged(const fs::path& staged, const fs::path& target,
                                  const std::optional<FileStamp>& stamp) {
  if (stamp_of_file(target) != stamp) return false;
  if (std::optional<Result<bool>> replaced = replace_without_gap(staged, target, stamp)) return std::move(*replaced);
  if (stamp_of_file(target) != stamp) return false;
  if (::rename(staged.c_str(), target.c_str()) != 0) return failure("write", path_text(target), errno);
  return true;
}

struct FolderLock::State {
  Descriptor folder;
};

FolderLock::FolderLock(std::unique_ptr<State> state) : state_(std::move(state)) {}
FolderLock::FolderLock(FolderLock&&) noexcept = default;
FolderLock& FolderLock::operator=(FolderLock&&) noexcept = default;
FolderLock::~FolderLock() = default;

Result<FolderLock> FolderLock::acquire(const fs::path& folder, std::chrono::milliseconds patience) {
  auto state = std::make_unique<State>();
  state->folder.reset(::open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (::flock(state->folder.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (std::chrono::steady_clock::now() >= deadline)
      return Error{"another program is saving in this folder and does not finish; try again", path_text(folder)};
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return FolderLock(std::move(state));
}

void FolderLock::sync_names() const { ::fsync(state_->folder.get()); }

InterruptGuard::InterruptGuard() {
  ++live_guards;
  if (++guards_of_this_thread > 1 || deferred_signal == 0) return;
  // The signal came first, so no new save begins. The last one that is under way ends the process.
  --live_guards;
  end_process_if_unguarded();
  while (true) ::pause();
}

InterruptGuard::~InterruptGuard() {
  --guards_of_this_thread;
  --live_guards;
  end_process_if_unguarded();
}

void honour_interrupt_guards() {
  // A signal that our parent has us ignore, as nohup does, stays ignored.
  for (const int number : {SIGINT, SIGTERM, SIGHUP})
    if (std::signal(number, on_interrupt) == SIG_IGN) std::signal(number, SIG_IGN);
}

}  // namespace d3map::base
