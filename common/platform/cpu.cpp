#include "common/platform/cpu.h"

#include <algorithm>
#include <thread>

namespace sanban {

bool cpu_supports_avx2_path() {
#ifdef __x86_64__
  return __builtin_cpu_supports("x86-64-v3");
#else
  return false;
#endif
}

int core_count() { return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1); }

}  // namespace sanban
