#pragma once

#include "common/platform/isa.h"
#include "protocol/session/session.h"

namespace sanban::puyo::inline SANBAN_ISA {

// Speaks UPI and answers JSON requests until `quit` or the end of input.
void serve_upi(protocol::Streams streams = protocol::standard_streams());

}  // namespace sanban::puyo::inline SANBAN_ISA
