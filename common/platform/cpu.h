#pragma once

namespace sanban {

// Whether this processor and its operating system can run the AVX2 path (x86-64-v3, which includes BMI2).
bool cpu_supports_avx2_path();

// At least 1, even where the system does not tell.
int core_count();

}  // namespace sanban
