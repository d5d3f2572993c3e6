#pragma once

// Exact set cover.

#include <span>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/pc/known/queues.hpp>

namespace unvex::pc {

struct CoverSet {
    const QueueSet* members;
    // Breaks ties between covers of one size.
    unsigned difficulty = 0;
};

// The indices, ascending, of the sets that lie within no other that is as easy. Of equals it keeps the first.
[[nodiscard]] std::vector<std::size_t> undominated(std::span<const CoverSet> sets, const Budget& budget);

struct LeastCover {
    // Ascending.
    std::vector<std::size_t> sets;
    // No cover is smaller. It is the size unless the budget ended.
    std::size_t lower_bound = 0;
    // Whether no cover of this size has less difficulty. The search for one has a fixed limit.
    bool is_easiest = false;
};

// Of everything that any set holds. It throws only if the budget ends before there is a cover.
[[nodiscard]] LeastCover least_cover(std::span<const CoverSet> sets, const Budget& budget);

}  // namespace unvex::pc
