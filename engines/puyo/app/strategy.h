#pragma once

#include <string_view>

#include "common/platform/isa.h"
#include "common/text/words.h"

namespace sanban::puyo::inline SANBAN_ISA {

inline constexpr std::string_view kClassic = "classic";

// Throws InputError unless the engine has a strategy of this name.
inline void require_strategy(std::string_view name) {
  if (equals_ignoring_case(name, kClassic)) return;
  if (equals_ignoring_case(name, "beam")) throw InputError("the strategy 'beam' is not in this release: use 'classic'");
  throw InputError("unknown strategy {}: use 'classic'", quote(name));
}

}  // namespace sanban::puyo::inline SANBAN_ISA
