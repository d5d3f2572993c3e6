#pragma once

#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/slither/rules.hpp>

namespace unvex::slither {

struct Settlement {
    struct NewClue {
        unsigned cell;
        Clue clue;
    };

    // With these, `solution` is the only one. Empty if none were found: two loops can agree on every clue.
    std::vector<NewClue> clues;
    Loop solution;
};

// Few clues that leave an ambiguous puzzle one solution. `shared` is what all its solutions share.
[[nodiscard]] Settlement settle(const Puzzle& puzzle, const Marks& shared, const Budget& budget);

}  // namespace unvex::slither
