#pragma once

// The stored state of a proof: one JSON object, with a version and a checksum.

#include <string>
#include <string_view>

#include <unvex/stones/prove/prove.hpp>

namespace unvex::commands {

[[nodiscard]] std::string checkpoint_of(const stones::Proof& proof);

// Throws InputError unless the text is a whole one.
[[nodiscard]] stones::Proof proof_in(std::string_view text);

}  // namespace unvex::commands
