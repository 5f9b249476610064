# Cross-compiles static programs for 64-bit Windows. scripts/package sets up all that this needs.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
# Threads get as much stack as on Linux, and the same sources give the same file.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -Wl,--stack,8388608,--no-insert-timestamp")
