#pragma once

#include "common/platform/isa.h"
#include "protocol/cli/program.h"

namespace sanban::puyo::inline SANBAN_ISA {

cli::Subcommand solo_command();

}  // namespace sanban::puyo::inline SANBAN_ISA
