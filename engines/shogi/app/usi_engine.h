#pragma once

#include "common/platform/isa.h"

namespace sanban::shogi::inline SANBAN_ISA {

inline constexpr int kMaxPerftDepth = 32;

// Speaks USI on standard input and output until `quit` or the end of input.
void serve_usi();

}  // namespace sanban::shogi::inline SANBAN_ISA
