#include "common/heap.hpp"

#include <cstddef>
#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif
#ifdef D3MAP_WITH_MIMALLOC
// Replaces new and delete: Windows' own heap has threads wait for each other.
#include <mimalloc-new-delete.h>
#endif

namespace d3map::tools {

void tune_heap() {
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
  const std::ptrdiff_t grown = static_cast<char*>(::sbrk(0)) - old_end, small_part = std::ptrdiff_t{2} * megabyte;
  if (grown > small_part) ::madvise(old_end + small_part, static_cast<std::size_t>(grown - small_part), MADV_HUGEPAGE);
#elif defined(D3MAP_WITH_MIMALLOC)
  // Takes memory from the system in large pieces, and keeps it while it may be wanted again.
  ::mi_option_set(mi_option_eager_commit_delay, 0);
  ::mi_option_set(mi_option_decommit_delay, 1000);
#endif
}

}  // namespace d3map::tools
