// What keeps other programs and Ctrl+C from coming between the steps of a save.
#include <atomic>

#include "base/paths.hpp"
#include "base/windows/win32.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;

// Each side sets its own of these before it reads the other, so a guard and an interrupt cannot miss each other.
std::atomic<int> live_guards = 0;
std::atomic<bool> interrupted = false;
thread_local int guards_of_this_thread = 0;

/// Runs on a thread of its own. Once it returns, Windows ends the process.
BOOL WINAPI on_interrupt(DWORD /*kind*/) {
  interrupted = true;
  while (live_guards > 0) ::Sleep(1);
  return FALSE;
}

}  // namespace

Result<bool> replace_if_unchanged(const fs::path& staged, const fs::path& target,
                                  const std::optional<FileStamp>& stamp) {
  bool changed = false;
  const auto attempt = [&] {
    changed = stamp_of_file(target) != stamp;
    if (changed) return true;
    const Handle file = open_existing(staged, DELETE);
    if (!file.is_open()) return false;
    if (!stamp) {
      if (rename_open_file(file, target, Replacing::never)) return true;
      changed = errno_for(::GetLastError()) == EEXIST;
      return changed;
    }
    // While this is open, nobody can write to the target between our look at it and the rename.
    Handle held = open_existing(target, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE);
    if (!held.is_open()) return false;
    changed = stamp_of(held.get()) != stamp;
    if (changed || rename_open_file(file, target, Replacing::even_if_open)) return true;
    if (!is_unsupported(::GetLastError())) return false;
    held = Handle();
    return rename_open_file(file, target, Replacing::if_closed);
  };
  if (!patiently(attempt)) return failure_to_replace(target, path_text(target), ::GetLastError());
  return !changed;
}

/// Windows cannot lock a folder. The lock is an event that is named after the folder, and whoever makes it holds it.
struct FolderLock::State {
  Handle event;
};

FolderLock::FolderLock(std::unique_ptr<State> state) : state_(std::move(state)) {}
FolderLock::FolderLock(FolderLock&&) noexcept = default;
FolderLock& FolderLock::operator=(FolderLock&&) noexcept = default;
FolderLock::~FolderLock() = default;

Result<FolderLock> FolderLock::acquire(const fs::path& folder, std::chrono::milliseconds patience) {
  auto state = std::make_unique<State>();
  BY_HANDLE_FILE_INFORMATION id{};
  if (!::GetFileInformationByHandle(open_existing(folder.empty() ? "." : folder).get(), &id))
    return FolderLock(std::move(state));
  const std::wstring name = to_wide("Global\\d3map-" + std::to_string(id.dwVolumeSerialNumber) + '-' +
                                    std::to_string(id.nFileIndexHigh) + '-' + std::to_string(id.nFileIndexLow));
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (true) {
    ::SetLastError(ERROR_SUCCESS);
    state->event = Handle(::CreateEventW(nullptr, TRUE, FALSE, name.c_str()));
    // Access is denied to the event of another user.
    if (const DWORD code = ::GetLastError(); code != ERROR_ALREADY_EXISTS && code != ERROR_ACCESS_DENIED)
      return FolderLock(std::move(state));
    state->event = Handle();
    if (std::chrono::steady_clock::now() >= deadline)
      return Error{"another program is saving in this folder and does not finish; try again", path_text(folder)};
    ::Sleep(2);
  }
}

/// NTFS logs renames in the order in which they were made.
void FolderLock::sync_names() const {}

InterruptGuard::InterruptGuard() {
  ++live_guards;
  if (++guards_of_this_thread > 1 || !interrupted) return;
  // The interrupt came first, so no new save begins. The process ends after the last one that is under way.
  --live_guards;
  ::Sleep(INFINITE);
}

InterruptGuard::~InterruptGuard() {
  --live_guards;
  if (--guards_of_this_thread == 0 && interrupted) ::Sleep(INFINITE);
}

void honour_interrupt_guards() { ::SetConsoleCtrlHandler(on_interrupt, TRUE); }

}  // namespace d3map::base
