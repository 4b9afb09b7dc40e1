// What worker threads need from the operating system. os_posix_memory.cpp implements it.
#pragma once

namespace d3map::base {

/// Does for this thread's heap what tune_heap_for_short_process() did for the first, if that was called. Cheap to
/// repeat.
void tune_heap_of_this_thread();

}  // namespace d3map::base
