#include "engines/shogi/rules/history.h"

#include <algorithm>

namespace sanban::shogi::inline SANBAN_ISA {

Repetition History::repetition(int occurrences, int plies) const {
  const int latest = static_cast<int>(entries_.size()) - 1;
  bool always_checked = true;
  bool always_checking = true;
  for (int i = latest; i - 2 >= std::max(latest - plies, 0); i -= 2) {
    if (entries_[i].follows_pass || entries_[i - 1].follows_pass) break;
    always_checked = always_checked && entries_[i].in_check;
    always_checking = always_checking && entries_[i - 1].in_check;
    if (entries_[i - 2].key == entries_[latest].key && --occurrences == 1) {
      if (always_checked) return Repetition::kWin;
      return always_checking ? Repetition::kLoss : Repetition::kDraw;
    }
  }
  return Repetition::kNone;
}

}  // namespace sanban::shogi::inline SANBAN_ISA
