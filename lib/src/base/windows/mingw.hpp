// How the mingw_*.cpp files stand in for functions of mingw's libraries, all of which are linked statically.
#pragma once

/// After a declaration: the linker sends all uses of the symbol there. lib/CMakeLists.txt reads the names for --wrap.
#define D3MAP_REPLACES(symbol) __asm__("__wrap_" symbol)
#define D3MAP_ORIGINAL(symbol) __asm__("__real_" symbol)
