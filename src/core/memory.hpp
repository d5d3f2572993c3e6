#pragma once

#include <cstddef>

namespace unvex {

// The bytes that this process can take without starving the machine or passing its control group's limit.
[[nodiscard]] std::size_t available_memory();

}  // namespace unvex
