#pragma once

#include <atomic>

namespace unvex {

// For a program's main(). From then on Ctrl-C and SIGTERM set the returned flag and end standard input, a file
// size limit is an error like a full disk, and a mapped file that shrinks ends the program with a message.
[[nodiscard]] const std::atomic<bool>& handle_signals();

}  // namespace unvex
