#pragma once

#include <unvex/commands/context.hpp>
#include <unvex/slither/p145/design.hpp>
#include <unvex/slither/p145/judge.hpp>

namespace unvex::commands {

struct DesignAnswer {
    slither::Puzzle board;
    slither::p145::Verdict verdict;
    slither::p145::DesignOptions options;
};

// Runs for ten seconds unless the budget has a deadline or the options limit the moves.
[[nodiscard]] DesignAnswer slither_design145(const slither::p145::DesignOptions& options, const Context& context);

}  // namespace unvex::commands
