#pragma once

#include <string>
#include <string_view>

#include "engines/othello/rules/game.h"

// A game as a row of squares, such as "f5d6c3".
namespace sanban::othello::inline SANBAN_ISA {

// Plays the moves in `text`. Letter case, blanks, punctuation, move numbers and written passes do not matter, and a `#`
// starts a comment. Throws InputError with the move's number.
void play_transcript(std::string_view text, Game& game);

// Lower case, without passes. Throws InputError where the game does not start from the usual position.
std::string to_transcript(const Game& game);

// A title or a comment, as opposed to moves, even mistyped ones.
bool is_transcript_title(std::string_view line);
// Whether a line starts with the number of the next move of `game`.
bool continues_transcript(std::string_view line, const Game& game);

}  // namespace sanban::othello::inline SANBAN_ISA
