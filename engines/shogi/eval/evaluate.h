#pragma once

#include "engines/shogi/eval/score.h"
#include "engines/shogi/rules/position.h"

namespace sanban::shogi::inline SANBAN_ISA {

// Material, and how close each piece stands to the two kings.
Score evaluate(const Position& position);

}  // namespace sanban::shogi::inline SANBAN_ISA
