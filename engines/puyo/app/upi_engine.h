#pragma once

#include "common/platform/isa.h"

namespace sanban::puyo::inline SANBAN_ISA {

// Speaks UPI and answers JSON requests on standard input and output, until `quit` or the end of input.
void serve_upi();

}  // namespace sanban::puyo::inline SANBAN_ISA
