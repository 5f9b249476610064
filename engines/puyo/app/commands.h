#pragma once

#include "common/platform/isa.h"
#include "protocol/cli/program.h"

namespace sanban::puyo::inline SANBAN_ISA {

cli::Subcommand solo_command();
cli::Subcommand serve_command();
cli::Subcommand puyoai_command();
cli::Subcommand train_command();

}  // namespace sanban::puyo::inline SANBAN_ISA
