#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <atomic>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <random>
#include <string>
#include <system_error>
#include <utility>

#include "base/limits.hpp"
#include "base/os.hpp"
#include "base/os_thread.hpp"
#include "base/parallel.hpp"

namespace d3map::base {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(-1); }

  int get() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void reset(int number) {
    if (is_open()) ::close(number_);
    number_ = number;
  }

 private:
  int number_;
};

namespace {

namespace fs = std::filesystem;

[[maybe_unused]] std::atomic<bool> heap_tuned = false;

Error failure(std::string_view action, const std::string& path, int code) {
  return {.message = "cannot " + std::string(action) + ": " + std::generic_category().message(code), .path = path};
}

Error too_large(const std::string& path) {
  return {.message = "larger than the limit of " + std::to_string(limits::file_bytes >> 20) + " MiB", .path = path};
}

/// After a failed call: whether to make it again. The program that started us may have left a pipe non-blocking.
bool is_worth_retrying(int file, short event) {
  pollfd wanted{.fd = file, .events = event};
  return errno == EINTR || (errno == EAGAIN && (::poll(&wanted, 1, -1) >= 0 || errno == EINTR));
}

bool is_open_as(const struct stat& file, int descriptor) {
  struct stat opened{};
  return ::fstat(descriptor, &opened) == 0 && opened.st_dev == file.st_dev && opened.st_ino == file.st_ino;
}

/// Reads to the end of the stream, or until `enough` bytes have come.
Result<Bytes> read_stream(int file, const std::string& path, std::size_t enough) {
  Bytes bytes(std::min(enough, std::size_t{1} << 16));
  std::size_t filled = 0;
  while (filled < enough) {
    if (filled == bytes.size()) {
      Bytes larger(std::min(enough, 2 * filled));
      std::copy_n(bytes.data(), filled, larger.data());
      bytes = std::move(larger);
    }
    const ssize_t count = ::read(file, bytes.data() + filled, bytes.size() - filled);
    if (count == 0) break;
    if (count < 0 && !is_worth_retrying(file, POLLIN)) return failure("read", path, errno);
    if (count > 0) filled += static_cast<std::size_t>(count);
  }
  if (filled > limits::file_bytes) return too_large(path);
  bytes.truncate(filled);
  return bytes;
}

Result<Bytes> read_regular_file(int file, const std::string& path, std::size_t size) {
  constexpr std::size_t block = std::size_t{2} << 20;
  constexpr int shrank = -1;
  if (size > limits::file_bytes) return too_large(path);
  Bytes bytes(size);
  std::atomic<int> problem = 0;
  parallel_for((size + block - 1) / block, [&](std::size_t index) {
    const std::size_t end = std::min(size, (index + 1) * block);
    for (std::size_t at = index * block; at < end && problem == 0;) {
      const ssize_t count = ::pread(file, bytes.data() + at, end - at, static_cast<off_t>(at));
      if (count > 0) at += static_cast<std::size_t>(count);
      if (count == 0) problem = shrank;
      if (count < 0 && errno != EINTR) problem = errno;
    }
  });
  if (problem == shrank) return Error{.message = "the file changed while it was being read; try again", .path = path};
  if (problem != 0) return failure("read", path, problem);
  return bytes;
}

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

}  // namespace

void* allocate_bulk(std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (size >= huge_page) {
    const std::size_t rounded = (size + huge_page - 1) / huge_page * huge_page;
    void* block = std::aligned_alloc(huge_page, rounded);
    if (block != nullptr) ::madvise(block, rounded, MADV_HUGEPAGE);
    return block;
  }
#endif
  return std::malloc(size);
}

Result<Bytes> read_file(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file.is_open() || ::fstat(file.get(), &status) != 0) return failure("read", path.string(), errno);
  if (S_ISREG(status.st_mode) && status.st_size > 0)
    return read_regular_file(file.get(), path.string(), static_cast<std::size_t>(status.st_size));
  return read_stream(file.get(), path.string(), limits::file_bytes + 1);
}

Result<Bytes> read_file_start(const fs::path& path, std::size_t size) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) return failure("read", path.string(), errno);
  return read_stream(file.get(), path.string(), size);
}

Result<Bytes> read_standard_input() { return read_stream(STDIN_FILENO, "-", limits::file_bytes + 1); }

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

  bool give_temporary_name() {
    if (target.empty() || !temporary.empty()) return true;
    const fs::path named = temporary_beside(target);
    if (::linkat(AT_FDCWD, link_to(file).c_str(), AT_FDCWD, named.c_str(), AT_SYMLINK_FOLLOW) != 0) return false;
    temporary = named;
    return true;
  }
};

OutputFile::OutputFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

Result<OutputFile> OutputFile::create(const fs::path& path) {
  auto state = std::make_unique<State>();
  state->name = path.string();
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
    // Best effort: only root may give a file away, and some file systems have no permissions.
    [[maybe_unused]] const int ignored = ::fchown(state->owned.get(), old.st_uid, old.st_gid);
    ::fchmod(state->owned.get(), old.st_mode & 0777);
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

Status OutputFile::prepare(std::span<OutputFile> files) {
  for (OutputFile& file : files) {
    if (Status flushed = file.flush(); !flushed) return flushed;
    if (!file.state_->sync()) return failure("write", file.state_->name, file.state_->problem = errno);
  }
  for (const OutputFile& file : files)
    if (!file.state_->give_temporary_name()) return failure("write", file.state_->name, errno);
  return success;
}

Status OutputFile::commit() {
  if (Status prepared = prepare({this, 1}); !prepared || state_->target.empty()) return prepared;
  if (::rename(state_->temporary.c_str(), state_->target.c_str()) != 0) return failure("write", state_->name, errno);
  state_->temporary.clear();
  state_->target.clear();
  return success;
}

bool OutputFile::reader_left() const { return state_->problem == EPIPE; }

Status write_file(const fs::path& path, std::string_view content) {
  Result<OutputFile> file = OutputFile::create(path);
  if (!file) return file.error();
  file->write(content);
  return file->commit();
}

bool is_standard_input(const fs::path& path) {
  struct stat file{};
  return ::stat(path.c_str(), &file) == 0 && is_open_as(file, STDIN_FILENO);
}

bool is_terminal(Stream stream) { return ::isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) == 1; }

void tune_heap_for_short_process() {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
  constexpr int megabyte = 1 << 20;
  ::mallopt(M_MMAP_THRESHOLD, 32 * megabyte);
  ::mallopt(M_TRIM_THRESHOLD, 1024 * megabyte);
  // Makes the heap grow now, which costs only addresses. Its start keeps small pages, so a small run clears no huge
  // one.
  rlimit addresses{};
  if (::getrlimit(RLIMIT_AS, &addresses) != 0 || addresses.rlim_cur != RLIM_INFINITY) return;
  ::mallopt(M_TOP_PAD, 256 * megabyte);
  char* const old_end = static_cast<char*>(::sbrk(0));
  void* volatile block = std::malloc(megabyte);
  std::free(block);
  heap_tuned = true;
  const std::ptrdiff_t grown = static_cast<char*>(::sbrk(0)) - old_end, small_part = std::ptrdiff_t{2} * megabyte;
  if (grown > small_part) ::madvise(old_end + small_part, static_cast<std::size_t>(grown - small_part), MADV_HUGEPAGE);
#endif
}

void tune_heap_of_this_thread() {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
  thread_local bool done = false;
  if (!heap_tuned || std::exchange(done, true)) return;
  // glibc gives each further thread a heap of 64 MiB, aligned to its size.
  constexpr std::uintptr_t heap_size = 64U << 20, small_part = 2U << 20;
  void* const block = std::malloc(4096);
  const std::uintptr_t start = std::bit_cast<std::uintptr_t>(block) & ~(heap_size - 1);
  if (block > ::sbrk(0)) ::madvise(std::bit_cast<void*>(start + small_part), heap_size - small_part, MADV_HUGEPAGE);
  std::free(block);
#endif
}

void report_write_failures_as_errors() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace d3map::base
