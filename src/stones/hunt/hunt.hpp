#pragma once

// Looks for high scores with one search after another: funnels and beams, from nothing and from good boards that have
// been cut back. Each draws its settings at random, and they grow as the hunt goes on. No setting depends on n.

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/core/progress.hpp>
#include <unvex/stones/rules.hpp>

namespace unvex::stones {

struct HuntOptions {
    unsigned ones = 0;
    std::uint64_t seed = 0;
    // With any number of ones. With these, no search starts from nothing.
    std::vector<Board> from;
    // Besides the budget, these two end it: a score, and a number of searches on each thread.
    std::optional<std::uint64_t> target;
    std::optional<std::uint64_t> searches;
};

// Calls on_better(board), one thread at a time, for each board that beats all before it. Returns the best boards, each
// of another placement. All have exactly the number of ones, and have passed `check`. The budget ends it quietly.
std::vector<Board> hunt(const HuntOptions& options, const Budget& budget, const Progress& progress,
                        const std::function<void(const Board&)>& on_better);

}  // namespace unvex::stones
