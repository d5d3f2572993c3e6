#pragma once

#include <cstddef>

namespace unvex {

// The bytes that this process can take without starving the machine or passing its control group's limit.
[[nodiscard]] std::size_t available_memory();

// Gives the system what the allocator has kept.
void return_freed_memory();

// The bytes of its own that this process has in memory, without its code and the files that it has mapped.
[[nodiscard]] std::size_t working_memory();

// The bytes that this process has in memory now, its code included. It first returns what has been freed.
[[nodiscard]] std::size_t resident_memory();

}  // namespace unvex
