#include <algorithm>
#include <cstring>
#include <random>
#include <vector>

#include "base/paths.hpp"
#include "base/windows/win32.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;

/// With links followed, and in the case that the name has now: saving KEEP.MAP does not rename keep.map.
fs::path target_for(const fs::path& path, const Handle& old) {
  if (!old.is_open()) return path;
  if (const fs::path linked = is_link(path) ? final_path_of(old) : fs::path(); !linked.empty()) return linked;
  return path.parent_path() / as_spelt_on_disk(path).filename();
}

/// Who may do what with the file. Empty where the file system does not say.
std::vector<char> access_list_of(const fs::path& path) {
  const std::wstring name = for_system(path);
  DWORD size = 0;
  ::GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> descriptor(size);
  if (!::GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size, &size)) return {};
  return descriptor;
}

/// Best effort, as on other systems.
void copy_attributes(const Handle& from, const Handle& to) {
  FILE_BASIC_INFO old{}, kept{};
  if (!::GetFileInformationByHandleEx(from.get(), FileBasicInfo, &old, sizeof old)) return;
  constexpr DWORD users_choice = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
  kept.CreationTime = old.CreationTime;
  kept.FileAttributes = (old.FileAttributes & users_choice) | FILE_ATTRIBUTE_ARCHIVE;
  ::SetFileInformationByHandle(to.get(), FileBasicInfo, &kept, sizeof kept);
}

/// A file that is marked so leaves nothing behind, even when the process is killed.
bool delete_when_closed(const Handle& file, bool wanted) {
  FILE_DISPOSITION_INFO mark{wanted};
  return ::SetFileInformationByHandle(file.get(), FileDispositionInfo, &mark, sizeof mark);
}

}  // namespace

bool rename_open_file(const Handle& file, const fs::path& name, Replacing replacing) {
  // FileRenameInfoEx and its flags, from Windows 10 version 1607, which mingw's headers lack.
  constexpr auto with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD replace = 1, as_posix_does = 2;
  const DWORD flags = replacing == Replacing::even_if_open ? replace | as_posix_does
                      : replacing == Replacing::if_closed  ? replace
                                                           : 0;
  const std::wstring wide = for_system(name);
  FILE_RENAME_INFO head{};
  head.FileNameLength = static_cast<DWORD>(wide.size() * sizeof(wchar_t));
  std::vector<char> request(sizeof head + head.FileNameLength);
  std::memcpy(request.data(), &head, sizeof head);
  std::memcpy(request.data(), &flags, sizeof flags);
  std::memcpy(request.data() + offsetof(FILE_RENAME_INFO, FileName), wide.data(), head.FileNameLength);
  return ::SetFileInformationByHandle(file.get(), replacing == Replacing::even_if_open ? with_flags : FileRenameInfo,
                                      request.data(), static_cast<DWORD>(request.size()));
}

bool is_unsupported(DWORD code) {
  return code == ERROR_INVALID_PARAMETER || code == ERROR_NOT_SUPPORTED || code == ERROR_INVALID_FUNCTION ||
         code == ERROR_CALL_NOT_IMPLEMENTED || code == ERROR_INVALID_LEVEL;
}

struct OutputFile::State {
  std::string name;  // for messages
  fs::path target;   // empty when writing directly
  Handle owned;
  HANDLE file = nullptr;
  DWORD problem = ERROR_SUCCESS;
  bool marked_for_deletion = false;
  bool unsynced = true;
  std::string pending;
  std::string for_console;  // the start of a character whose end has not come yet

  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (!target.empty() && owned.is_open()) delete_when_closed(owned, true);
  }

  void send(std::string_view bytes) {
    if (!bytes.empty() && target.empty() && is_console(file)) {
      for_console += bytes;
      for_console.erase(0, write_to_console(file, for_console));
      return;
    }
    constexpr std::size_t batch = std::size_t{4} << 20;
    while (!bytes.empty() && problem == ERROR_SUCCESS) {
      DWORD count = 0;
      if (!::WriteFile(file, bytes.data(), static_cast<DWORD>(std::min(bytes.size(), batch)), &count, nullptr))
        problem = ::GetLastError();
      else if (count == 0)
        ::Sleep(1);  // The program that started us has left a pipe non-blocking.
      bytes.remove_prefix(count);
      unsynced = true;
    }
  }

  void open_replacement(const fs::path& path, const Handle& old) {
    target = target_for(path, old);
    std::vector<char> access_list = old.is_open() ? access_list_of(target) : std::vector<char>();
    SECURITY_ATTRIBUTES security{sizeof security, access_list.empty() ? nullptr : access_list.data(), FALSE};
    const fs::path temporary = target.parent_path() / (".d3map-" + std::to_string(std::random_device()()) + ".tmp");
    owned = Handle(::CreateFileW(for_system(temporary).c_str(), GENERIC_WRITE | DELETE, share_everything, &security,
                                 CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    if (!owned.is_open()) return;
    if (old.is_open()) copy_attributes(old, owned);
    // Some servers take no more writes to a file that is to be deleted.
    FILE_REMOTE_PROTOCOL_INFO remote{};
    if (!::GetFileInformationByHandleEx(owned.get(), FileRemoteProtocolInfo, &remote, sizeof remote))
      marked_for_deletion = delete_when_closed(owned, true);
  }

  /// Without this, a power cut just after the rename could leave an empty file.
  bool sync() {
    return target.empty() || !std::exchange(unsynced, false) || ::FlushFileBuffers(file) ||
           is_unsupported(::GetLastError());
  }

  bool give_name(const fs::path& path) {
    if (std::exchange(marked_for_deletion, false) && !delete_when_closed(owned, false)) return false;
    return patiently([&] {
      return rename_open_file(owned, path, Replacing::even_if_open) ||
             (is_unsupported(::GetLastError()) && rename_open_file(owned, path, Replacing::if_closed));
    });
  }
};

OutputFile::OutputFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

Result<OutputFile> OutputFile::create(const fs::path& path) {
  auto state = std::make_unique<State>();
  state->name = path_text(path);
  // A colon would name a hidden stream of another file.
  if (path.filename().native().find(L':') != std::wstring::npos)
    return failure("write", state->name, ERROR_INVALID_NAME);
  const bool is_device = for_system(path).starts_with(L"\\\\.\\");
  Handle old = open_existing(path, is_device ? GENERIC_WRITE : 0);
  if (!old.is_open() && (is_device || ::GetLastError() != ERROR_FILE_NOT_FOUND))
    return failure("write", state->name, ::GetLastError());
  const std::optional<FileStamp> stamp = stamp_of(old.get());
  // As with `-o log >> log`, where replacing the log would lose what it holds.
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    if (!stamp || stamp_of(::GetStdHandle(stream)) != stamp) continue;
    state->file = ::GetStdHandle(stream);
    return OutputFile(std::move(state));
  }
  if (old.is_open() && !is_device) {
    if (!stamp && ::GetFileType(old.get()) == FILE_TYPE_DISK) return failure("write", state->name, error_is_a_folder);
    // A file that is merely in use may be free by the time that it is replaced.
    Handle writable = open_existing(path, GENERIC_WRITE);
    if (!writable.is_open() && ::GetLastError() != ERROR_SHARING_VIOLATION)
      return failure("write", state->name, ::GetLastError());
    if (!stamp) old = std::move(writable);
  }
  if (old.is_open() && !stamp)
    state->owned = std::move(old);
  else
    state->open_replacement(path, old);
  if (!state->owned.is_open()) return failure("write", state->name, ::GetLastError());
  state->file = state->owned.get();
  return OutputFile(std::move(state));
}

OutputFile OutputFile::standard_output() {
  auto state = std::make_unique<State>();
  state->name = "standard output";
  state->file = ::GetStdHandle(STD_OUTPUT_HANDLE);
  return OutputFile(std::move(state));
}

void OutputFile::write(std::string_view bytes) {
  constexpr std::size_t buffer_size = std::size_t{1} << 16;
  if (state_->pending.size() + bytes.size() <= buffer_size) {
    state_->pending += bytes;
    return;
  }
  state_->send(state_->pending);
  state_->pending.clear();
  state_->send(bytes);
}

Status OutputFile::flush() {
  state_->send(state_->pending);
  state_->pending.clear();
  if (state_->problem != ERROR_SUCCESS) return failure("write", state_->name, state_->problem);
  return success;
}

Status OutputFile::sync() {
  if (Status flushed = flush(); !flushed || state_->sync()) return flushed;
  state_->problem = ::GetLastError();
  return failure("write", state_->name, state_->problem);
}

Status OutputFile::commit() {
  if (Status synced = sync(); !synced || state_->target.empty()) return synced;
  const InterruptGuard guard;
  return stage(state_->target);
}

Status OutputFile::stage(const fs::path& name) {
  if (Status synced = sync(); !synced) return synced;
  if (!state_->give_name(name)) return failure_to_replace(name, state_->name, ::GetLastError());
  state_->target.clear();
  state_->owned = Handle();
  state_->file = nullptr;
  return success;
}

const fs::path& OutputFile::target() const { return state_->target; }

bool OutputFile::reader_left() const {
  const DWORD code = state_->problem;
  return code == ERROR_NO_DATA || code == ERROR_BROKEN_PIPE || code == ERROR_PIPE_NOT_CONNECTED;
}

Status write_file(const fs::path& path, std::string_view content) {
  Result<OutputFile> file = OutputFile::create(path);
  if (!file) return file.error();
  file->write(content);
  return file->commit();
}

/// Windows does so by itself. It only has to be kept from asking about an empty drive in a dialog.
void report_write_failures_as_errors() { ::SetErrorMode(::GetErrorMode() | SEM_FAILCRITICALERRORS); }

}  // namespace d3map::base
