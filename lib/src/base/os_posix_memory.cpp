#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "base/os.hpp"

namespace d3map::base {
namespace {

[[maybe_unused]] std::atomic<bool> heap_tuned = false;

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

}  // namespace d3map::base
