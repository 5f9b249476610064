#include "engines/shogi/search/skill.h"

#include <array>

#include "common/random.h"
#include "engines/shogi/rules/attacks.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

// Matches have set these about 100 Elo apart.
constexpr auto kSkills = std::to_array<Skill>({
    {1, 190, 100, 58}, {1, 190, 100, 48}, {1, 190, 100, 38}, {1, 190, 100, 27}, {1, 190, 100, 14},
    {1, 190, 100},     {1, 190, 75},      {1, 180, 50},      {1, 175, 36},      {1, 170, 26},
    {1, 165, 17},      {1, 160, 10},      {1, 155, 4},       {65, 140},         {110, 125},
    {170, 110},        {240, 100},        {300, 95},         {380, 90},         {460, 85},
    {560, 80},         {690, 75},         {840, 70},         {1030, 65},        {1250, 60},
    {1520, 55},        {1850, 50},        {2300, 45},        {2900, 40},        {3700, 35},
    {4700, 30},        {6000, 25},        {7800, 20},        {10200, 15},       {13500, 10},
    {18000, 10},       {25000, 10},       {35000, 10},       {50000, 10},       {},
});
static_assert(kSkills.size() == Settings::kFullStrength);

constexpr std::array kStrengthsOfLevels{1, 7, 10, 13, 16, 22, 28, 33, 37, Settings::kFullStrength};
static_assert(kStrengthsOfLevels.size() == Settings::kFullSkill);

}  // namespace

Skill Skill::of(int strength) { return kSkills.at(strength - 1); }

int Skill::strength_of_level(int skill_level) { return kStrengthsOfLevels.at(skill_level - 1); }

Score Skill::penalty(Move move, std::uint64_t seed) const {
  // More than a rook, so it would rather play any move that it has thought of.
  constexpr Score kUnthoughtOf = 10'000;
  Random random(seed + move.code());
  const Score misjudgement = random.below(noise + 1);
  return random.below(100) < inattention ? kUnthoughtOf : misjudgement;
}

bool Skill::overlooks(Move move, Move last, std::uint64_t seed) const {
  // Even a beginner mostly sees what stands next to the piece that has just moved.
  const bool is_obvious =
      last && !move.is_drop() && move.to() == last.to() && king_attacks(move.to()).contains(move.from());
  return Random(seed - move.code()).below(is_obvious ? 400 : 100) < oversight;
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
