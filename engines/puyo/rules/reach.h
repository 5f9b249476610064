#pragma once

#include <cstdint>

#include "common/board/move_list.h"
#include "engines/puyo/rules/field.h"

namespace sanban::puyo::inline SANBAN_ISA {

enum class Reach : std::uint8_t {
  kExact,  // All that floor kicks and quick turns allow, given time.
  kSafe,   // A column of 12 is a wall. Every host accepts these, upi-gui included.
};

using Placements = MoveList<Placement, kPlacements.size()>;

// In the order of kPlacements. A dead field has none.
Placements reachable_placements(const Field& field, Reach reach);

// Throws an InputError that says what stands in the way of an unreachable placement.
void require_reachable(const Field& field, Placement placement, Reach reach);

}  // namespace sanban::puyo::inline SANBAN_ISA
