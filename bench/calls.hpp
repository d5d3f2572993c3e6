#pragma once

// One call of a verb, which can be made through each interface.

#include <nlohmann/json.hpp>

#include "bench.hpp"

namespace unvex::bench {

struct Call {
    // `pc/chance`
    std::string verb;
    std::string size;
    // As in a request.
    nlohmann::json options;
};

// Small and large ones for every verb that requests have, drawn from the seed. Each repeats exactly.
[[nodiscard]] std::vector<Call> calls_of_every_verb(std::uint64_t seed, const std::filesystem::path& folder);

// The answers, as lines of JSON.
[[nodiscard]] std::string call_in_process(const Call& call);

// The arguments for the command line. It writes the inputs into the folder.
[[nodiscard]] std::vector<std::string> words_of(const Call& call, const std::filesystem::path& folder);

}  // namespace unvex::bench
