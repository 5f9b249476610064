#pragma once

#include "engines/shogi/rules/position.h"

namespace sanban::shogi::inline SANBAN_ISA {

// Whether the side to move may declare a win under the 27-point rule of the Computer Shogi Association: its king
// and ten more pieces in the enemy camp, no check, and 28 points for Black or 27 for White.
// Pieces that are missing from the game count for White, who gives the handicap.
bool may_declare_win(const Position& position);

}  // namespace sanban::shogi::inline SANBAN_ISA
