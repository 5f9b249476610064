#pragma once

#include <string_view>

// Each game is compiled once per code path. Everything that depends on the path is declared in
// `inline namespace SANBAN_ISA`, so that two paths in one executable never share a symbol.
//
// Such code must have no global constructors, which would run on every processor: make tables constexpr.

#ifdef SANBAN_AVX2
#define SANBAN_ISA avx2
#else
#define SANBAN_AVX2 0
#define SANBAN_ISA portable
#endif

namespace sanban::inline SANBAN_ISA {

inline constexpr std::string_view kIsaName = SANBAN_AVX2 ? "avx2" : "portable";

}  // namespace sanban::inline SANBAN_ISA
