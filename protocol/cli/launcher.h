#pragma once

#include <string>
#include <vector>

namespace sanban::cli {

// The command line after the program's name, in UTF-8.
using Arguments = std::vector<std::string>;

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitUsage = 2;

// A program's entry point on each code path. Null for a path that it was not built with.
struct CodePaths {
  int (*portable)(const Arguments&) = nullptr;
  int (*avx2)(const Arguments&) = nullptr;
};

// Runs the path that `--isa` names, or else the fastest one that this processor has.
int launch(int argc, char** argv, const CodePaths& paths);

}  // namespace sanban::cli
