#pragma once

namespace d3map::tools {

/// Has the heap keep freed memory and use huge pages: page faults are a fifth of a tool's time.
void tune_heap();

}  // namespace d3map::tools
