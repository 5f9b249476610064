#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sanban {

// Makes the standard streams binary, and returns the arguments after the program's name as UTF-8.
std::vector<std::string> set_up_console(int argc, char** argv);

// Writes all of `text` to standard output at once, from any thread. Where nobody reads it any more, the process exits.
void write_output(std::string_view text);

// The same for news of a job whose result is a file, which goes on whether or not they can be written.
void write_report(std::string_view text);

// Writes one line to standard error.
void write_error(std::string_view line);

// From now on the process exits as soon as standard output has no reader, even while it has nothing to write.
// On Windows that is only noticed at the next write.
void exit_when_output_closes();

bool error_stream_is_terminal();

}  // namespace sanban
