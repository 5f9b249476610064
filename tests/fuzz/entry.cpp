#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/target.h"

// One program holds all targets, since each takes long to link. SANBAN_FUZZ_TARGET names the one to run.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const char* const kName = std::getenv("SANBAN_FUZZ_TARGET");
  static const auto kRun = sanban::fuzz::find_target(kName != nullptr ? kName : "").run;
  sanban::fuzz::accepts([&] { kRun({reinterpret_cast<const char*>(bytes), size}); });
  return 0;
}
