#pragma once

namespace sanban {

// From now on Ctrl-C and SIGTERM no longer end the process, but are counted. SIGTERM counts twice, since whoever sends
// it will not wait long.
void count_interrupts();
int interrupt_count();

}  // namespace sanban
