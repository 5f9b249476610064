#pragma once

#include "common/viewer/story.h"
#include "engines/shogi/records/record.h"

namespace sanban::shogi::inline SANBAN_ISA {

// The game and its variations for the viewer.
viewer::Story story_of(const Record& record);

}  // namespace sanban::shogi::inline SANBAN_ISA
