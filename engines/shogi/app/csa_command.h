#pragma once

#include "common/platform/isa.h"
#include "protocol/cli/program.h"

namespace sanban::shogi::inline SANBAN_ISA {

cli::Subcommand csa_command();

}  // namespace sanban::shogi::inline SANBAN_ISA
