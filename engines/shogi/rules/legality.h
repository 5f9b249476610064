#pragma once

#include "engines/shogi/rules/position.h"

namespace sanban::shogi::inline SANBAN_ISA {

// Whether `move` is among the legal moves, which it seldom has to generate.
bool is_legal(const Position& position, Move move);

}  // namespace sanban::shogi::inline SANBAN_ISA
