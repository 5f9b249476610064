#pragma once

#include "common/platform/isa.h"
#include "protocol/upi/json_request.h"

namespace sanban::puyo::inline SANBAN_ISA {

// Answers a request that stands alone, or throws InputError. It keeps no state, so any thread may call it.
upi::MoveReply answer_request(const upi::MoveRequest& request);

}  // namespace sanban::puyo::inline SANBAN_ISA
