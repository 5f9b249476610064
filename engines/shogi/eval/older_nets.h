#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engines/shogi/eval/network.h"

// Lays the weights of earlier kinds of our own nets out as today's, with the same scores.
namespace sanban::shogi::inline SANBAN_ISA {

inline constexpr std::string_view kNetWithoutTensions = "shogi-net-1";
inline constexpr std::string_view kNetWithoutThreats = "shogi-net-2";

// Throws InputError where no width gives that many weights.
std::vector<Weight> upgraded(std::string_view kind, std::span<const Weight> weights);

}  // namespace sanban::shogi::inline SANBAN_ISA
