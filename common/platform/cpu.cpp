#include "common/platform/cpu.h"

namespace sanban {

bool cpu_supports_avx2_path() {
#ifdef __x86_64__
  return __builtin_cpu_supports("x86-64-v3");
#else
  return false;
#endif
}

}  // namespace sanban
