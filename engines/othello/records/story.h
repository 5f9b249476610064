#pragma once

#include "common/viewer/story.h"
#include "engines/othello/records/record.h"

namespace sanban::othello::inline SANBAN_ISA {

// The game and its variations for the viewer.
viewer::Story story_of(const Record& record);

}  // namespace sanban::othello::inline SANBAN_ISA
