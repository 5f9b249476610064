#pragma once

#include "engines/shogi/search/worker.h"

namespace sanban::shogi::inline SANBAN_ISA {

// One thread's iterative deepening. The position must have a legal move.
SearchResult deepen(Worker& worker, const Assignment& assignment);

}  // namespace sanban::shogi::inline SANBAN_ISA
