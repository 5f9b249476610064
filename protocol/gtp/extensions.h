#pragma once

#include <string>
#include <string_view>

#include "common/search/limits.h"

// Two private commands, for what GTP has no words for. A host uses them where `list_commands` names them.
namespace sanban::gtp {

// "[time MS] [increment MS] [byoyomi MS] [movetime MS] [depth N] [nodes N]": the limits of the searches that follow,
// in place of the engine's own. Without arguments, the engine's own apply again.
inline constexpr std::string_view kLimitsCommand = "sanban-limits";
// The score of the latest generated move for its player: an integer where it is exact, and otherwise with decimals.
inline constexpr std::string_view kScoreCommand = "sanban-score";

// Takes the command's arguments. Throws InputError.
Limits parse_limits(std::string_view arguments);
// The whole command.
std::string format_limits(const Limits& limits);

}  // namespace sanban::gtp
