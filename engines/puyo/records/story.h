#pragma once

#include "common/viewer/story.h"
#include "engines/puyo/records/duel_record.h"

namespace sanban::puyo::inline SANBAN_ISA {

// The duel for the viewer, with a frame for each placement, chain step and garbage fall.
viewer::Story story_of(const DuelRecord& record);

}  // namespace sanban::puyo::inline SANBAN_ISA
