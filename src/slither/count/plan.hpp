#pragma once

// The two halves of the frontier are independent, but for the number of paths that go through the seam. So the counts
// of all frontiers with that number form a matrix: a row for each state of the half that is swept next, and a column
// for each state of the half that waits. Sweeping a half only adds rows to rows, the same in every column. That is
// planned here on the few states of a half, and `counts` then does the additions for the many frontiers. The result
// is turned round as it is written, ready for the other half.

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include <unvex/core/simd.hpp>
#include <unvex/slither/count/grid.hpp>
#include <unvex/slither/count/half.hpp>

namespace unvex::slither {

inline constexpr unsigned nowhere = ~0U;

struct Matrix {
    std::vector<Half> rows;
    std::vector<Half> columns;
    // Whether a row or column has a count that is not 0. The others are carried no further.
    std::vector<std::uint8_t> live_rows;
    std::vector<std::uint8_t> live_columns;
};

// A matrix for each number of paths through the seam.
using Layer = std::vector<Matrix>;

// What sweeping a half does to one matrix. Its values are first some rows, then sums of earlier values.
struct Program {
    struct Sum {
        unsigned one;
        unsigned other;
    };

    struct Result {
        unsigned value;
        unsigned column;
    };

    // The results that hand the same things to the waiting half. Each becomes a column of one new matrix.
    struct Group {
        unsigned matrix;
        std::vector<Result> results;
        // For each old column, the new row, or `nowhere`.
        std::vector<unsigned> rows;
    };

    std::vector<unsigned> inputs;
    std::vector<Sum> sums;
    std::vector<Group> groups;
    // Where each value is kept. A slot is used again once its value is no longer needed.
    std::vector<unsigned> slots;
    unsigned slot_count = 0;
};

struct Plan {
    // One for each old matrix.
    std::vector<Program> programs;
    Layer next;
};

// The points of one row that a half sweeps.
struct Stretch {
    unsigned row;
    unsigned first;
    unsigned points;

    [[nodiscard]] bool is_left() const { return first == 0; }
};

// Calls spend(states) before it handles so many states of a half, which may throw to stop it.
[[nodiscard]] Plan plan_stretch(const Layer& layer, const Grid& grid, Stretch stretch, InstructionSet instructions,
                                const std::function<void(std::size_t)>& spend);

}  // namespace unvex::slither
