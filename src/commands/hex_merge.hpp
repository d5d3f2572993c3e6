#pragma once

#include <unvex/commands/hex_score.hpp>

namespace unvex::commands {

// The best game without a fault for each seed, judged anew with these phrases. Of equal games it keeps the first.
[[nodiscard]] std::vector<hex::Solution> hex_merge(const HexFiles& files, const hex::Phrases& phrases, bool with_stored,
                                                   const Context& context);

}  // namespace unvex::commands
