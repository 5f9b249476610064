#include "common/board/perft.h"

#include <iostream>

#include "common/input_error.h"
#include "engines/othello/rules/position.h"
#include "engines/puyo/rules/chain.h"
#include "engines/puyo/rules/notation.h"
#include "engines/shogi/rules/notation.h"

int main() try {
  using namespace sanban;
  std::cout << "shogi " << perft(shogi::parse_sfen(shogi::kStartSfen), 4) << '\n';
  std::cout << "othello " << perft(othello::Position(), 8) << '\n';

  puyo::Field field = puyo::parse_rows(".GBY../RRGBY./RRGBY./RRGBY.");
  std::cout << "puyo " << puyo::run_chain(field).steps << '\n';
} catch (const sanban::InputError& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
