# Cross-builds for 64-bit Windows with Debian's mingw-w64. `make windows` uses it.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# GCC cannot align the stack for AVX on Windows (GCC bug 54412), so the assembler must not rely on it.
set(CMAKE_CXX_FLAGS_INIT "-Wa,-mbig-obj,-muse-unaligned-vector-move -D_WIN32_WINNT=0x0A00 -DNOMINMAX")
# -B finds the script collect2.
set(linking "-B${CMAKE_CURRENT_LIST_DIR}/ -fno-use-linker-plugin -static -Wl,--gc-sections,--no-insert-timestamp")
# Threads get the 8 MiB of stack that Linux gives. Sections in whole pages can be mapped instead of read.
set(CMAKE_EXE_LINKER_FLAGS_INIT "${linking} -Wl,--stack,8388608,--file-alignment,4096")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "${linking}")
