#pragma once

// A build with assertions and sanitizers is ten times slower. It runs the same tests, and the longest on fewer cases.
namespace sanban::test {

#ifdef NDEBUG
inline constexpr bool kIsSlowBuild = false;
#else
inline constexpr bool kIsSlowBuild = true;
#endif

// Of this many cases, one is tried.
inline constexpr int kStride = kIsSlowBuild ? 4 : 1;

}  // namespace sanban::test
