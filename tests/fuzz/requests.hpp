#pragma once

// A request to the server, as a verb's path, a space and a body. It is run for a moment, so that the options, the
// solvers and the pictures are fuzzed too.

#include <string>
#include <string_view>
#include <vector>

namespace unvex::fuzz {

void run_request(std::string_view bytes);
[[nodiscard]] std::vector<std::string> request_seeds();

}  // namespace unvex::fuzz
