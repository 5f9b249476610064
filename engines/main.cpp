// The entry point of every engine. SANBAN_GAME names the game, whose app/ defines `run` once per code path.

#include "protocol/cli/launcher.h"

namespace sanban::SANBAN_GAME {
namespace portable {
int run(const cli::Arguments& arguments);
}
namespace avx2 {
int run(const cli::Arguments& arguments);
}
}  // namespace sanban::SANBAN_GAME

int main(int argc, char** argv) {
  sanban::cli::CodePaths paths{.portable = sanban::SANBAN_GAME::portable::run};
#ifdef SANBAN_HAS_AVX2_PATH
  paths.avx2 = sanban::SANBAN_GAME::avx2::run;
#endif
  return sanban::cli::launch(argc, argv, paths);
}
