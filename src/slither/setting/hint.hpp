#pragma once

#include <optional>
#include <string>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/slither/deduce/deducer.hpp>

namespace unvex::slither {

struct Hint {
    struct NewMark {
        unsigned edge;
        Mark mark;
    };

    // Nothing if only a search finds it.
    std::optional<Difficulty> level;
    std::vector<NewMark> marks;
    std::string reason;
};

// The easiest deduction that marks another edge, or nothing if the solutions share no more. `solution` must agree with
// the marks.
[[nodiscard]] std::optional<Hint> next_hint(const Puzzle& puzzle, const Marks& marks, const Loop& solution,
                                            const Budget& budget);

}  // namespace unvex::slither
