#pragma once

#include <cstddef>

#include "common/platform/files.h"
#include "engines/othello/search/searcher.h"
#include "protocol/cli/program.h"

// The subcommands of sanban-othello, each with its options and help.
namespace sanban::othello::inline SANBAN_ISA {

cli::Subcommand solve_command();
cli::Subcommand perft_command();
cli::Subcommand bench_command();
cli::Subcommand annotate_command();
cli::Subcommand convert_command();

inline constexpr cli::Option kOutputOption{"output,o", "FILE", "write to FILE, which is replaced only at the end"};
inline constexpr cli::Option kThreadsOption{"threads", "N", "search on N threads (default 1)"};
inline constexpr cli::Option kHashOption{"hash", "MB", "memory for search results (default 64)"};

// From --threads and --hash.
SearchResources resources_from(const cli::Values& values, int default_threads = 1);

// Ends a job that went past `refused` bad records, and returns its exit status. Output that lacks some records never
// replaces an existing file, which may be the only copy of them.
int finish_batch(const cli::Values& values, OutputFile& output, std::size_t refused);

}  // namespace sanban::othello::inline SANBAN_ISA
