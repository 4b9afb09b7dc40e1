#include <fcntl.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <random>
#include <utility>

#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/posix.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;

/// Follows symbolic links, the last of which may point at a file that does not exist yet.
fs::path link_target(fs::path path) {
  std::error_code error;
  for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops)
    path = path.parent_path() / fs::read_symlink(path, error);
  return path;
}

fs::path temporary_beside(const fs::path& target) {
  return target.parent_path() / (".d3map-" + std::to_string(std::random_device()()) + ".tmp");
}

std::string link_to(int file) { return "/proc/self/fd/" + std::to_string(file); }

/// A file without a name leaves nothing behind when the process is killed. Not every file system has them.
int open_unnamed([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  const int file = ::open(folder.empty() ? "." : folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (file < 0 || ::access(link_to(file).c_str(), F_OK) == 0) return file;
  ::close(file);
#endif
  return -1;
}

/// Sets the disk to work, so that a later sync has less to wait for.
void start_writing_back([[maybe_unused]] int file) {
#ifdef SYNC_FILE_RANGE_WRITE
  ::sync_file_range(file, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

/// The ACL is one of them.
void copy_extended_attributes([[maybe_unused]] const fs::path& from, [[maybe_unused]] int to) {
#ifdef __linux__
  // The new file may have inherited an ACL from its folder that the old one does not have.
  ::fremovexattr(to, "system.posix_acl_access");
  constexpr std::size_t kernel_limit = std::size_t{1} << 16;
  std::string names(kernel_limit, '\0'), value(kernel_limit, '\0');
  const ssize_t length = ::listxattr(from.c_str(), names.data(), names.size());
  for (const char* name = names.data(); name - names.data() < length; name += std::strlen(name) + 1)
    if (const ssize_t size = ::getxattr(from.c_str(), name, value.data(), value.size()); size >= 0)
      ::fsetxattr(to, name, value.data(), static_cast<std::size_t>(size), 0);
#endif
}

/// Best effort: only root may give a file away, only a member may give it a group, and some file systems have neither.
void copy_attributes(const fs::path& from, const struct stat& old, int to) {
  copy_extended_attributes(from, to);
  [[maybe_unused]] const bool has_group =
      ::fchown(to, old.st_uid, old.st_gid) == 0 || ::fchown(to, static_cast<uid_t>(-1), old.st_gid) == 0;
  ::fchmod(to, old.st_mode & 0777);
}

}  // namespace

struct OutputFile::State {
  std::string name;    // for messages
  fs::path target;     // empty when writing directly
  fs::path temporary;  // empty while the new file has no name
  Descriptor owned;
  int file = -1;
  int problem = 0;
  bool unsynced = true;
  std::size_t unannounced = 0;  // bytes written since the disk was last set to work
  std::string pending;

  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (!temporary.empty()) ::unlink(temporary.c_str());
  }

  void send(std::string_view bytes) {
    constexpr std::size_t batch = std::size_t{4} << 20;
    while (!bytes.empty() && problem == 0) {
      const ssize_t count = ::write(file, bytes.data(), std::min(bytes.size(), batch));
      if (count < 0 && !is_worth_retrying(file, POLLOUT)) problem = errno;
      if (count < 0) continue;
      bytes.remove_prefix(static_cast<std::size_t>(count));
      unsynced = true;
      unannounced += static_cast<std::size_t>(count);
      if (unannounced < batch || target.empty()) continue;
      start_writing_back(file);
      unannounced = 0;
    }
  }

  bool open_replacement(const fs::path& path) {
    target = link_target(path);
    owned.reset(open_unnamed(target.parent_path()));
    if (owned.is_open()) return true;
    const fs::path named = temporary_beside(target);
    owned.reset(::open(named.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (owned.is_open()) temporary = named;
    return owned.is_open();
  }

  /// Without this, a power cut just after the rename could leave an empty file.
  bool sync() { return target.empty() || !std::exchange(unsynced, false) || ::fsync(file) == 0 || errno == EINVAL; }

  bool give_name(const fs::path& path) const {
    if (!temporary.empty()) return ::rename(temporary.c_str(), path.c_str()) == 0;
    return ::linkat(AT_FDCWD, link_to(file).c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }
};

OutputFile::OutputFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

Result<OutputFile> OutputFile::create(const fs::path& path) {
  auto state = std::make_unique<State>();
  state->name = path_text(path);
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  // As with `-o /dev/stdout >> log`, where replacing the log would lose what it holds.
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (!exists || !is_open_as(old, stream)) continue;
    state->file = stream;
    return OutputFile(std::move(state));
  }
  if (exists ? ::access(path.c_str(), W_OK) != 0 : errno != ENOENT) return failure("write", state->name, errno);
  if (exists && !S_ISREG(old.st_mode)) {
    state->owned.reset(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  } else if (state->open_replacement(path) && exists) {
    copy_attributes(path, old, state->owned.get());
  }
  if (!state->owned.is_open()) return failure("write", state->name, errno);
  state->file = state->owned.get();
  return OutputFile(std::move(state));
}

OutputFile OutputFile::standard_output() {
  auto state = std::make_unique<State>();
  state->name = "standard output";
  state->file = STDOUT_FILENO;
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
  if (state_->problem != 0) return failure("write", state_->name, state_->problem);
  return success;
}

Status OutputFile::sync() {
  if (Status flushed = flush(); !flushed || state_->sync()) return flushed;
  state_->problem = errno;
  return failure("write", state_->name, state_->problem);
}

Status OutputFile::commit() {
  if (Status synced = sync(); !synced || state_->target.empty()) return synced;
  const InterruptGuard guard;
  if (state_->temporary.empty()) {
    const fs::path named = temporary_beside(state_->target);
    if (!state_->give_name(named)) return failure("write", state_->name, errno);
    state_->temporary = named;
  }
  return stage(state_->target);
}

Status OutputFile::stage(const fs::path& name) {
  if (Status synced = sync(); !synced) return synced;
  if (!state_->give_name(name)) return failure("write", state_->name, errno);
  state_->temporary.clear();
  state_->target.clear();
  state_->owned.reset(-1);
  state_->file = -1;
  return success;
}

const fs::path& OutputFile::target() const { return state_->target; }

bool OutputFile::reader_left() const { return state_->problem == EPIPE; }

Status write_file(const fs::path& path, std::string_view content) {
  Result<OutputFile> file = OutputFile::create(path);
  if (!file) return file.error();
  file->write(content);
  return file->commit();
}

bool is_terminal(Stream stream) { return ::isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) == 1; }

void report_write_failures_as_errors() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace d3map::base
