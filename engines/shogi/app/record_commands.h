#pragma once

#include "common/platform/isa.h"
#include "protocol/cli/program.h"

namespace sanban::shogi::inline SANBAN_ISA {

cli::Subcommand convert_command();
cli::Subcommand annotate_command();

}  // namespace sanban::shogi::inline SANBAN_ISA
