#pragma once

#include <vector>

#include <unvex/slither/deduce/deducer.hpp>

namespace unvex::slither {

// What has been deduced of a puzzle, turned so that a sweep from the top row down costs least.
class Grid {
public:
    explicit Grid(const Deducer& deducer);

    [[nodiscard]] Size size() const { return size_; }

    // Beyond the board, both allow any pattern. So does a cell without a clue, whose points say all that is needed.
    [[nodiscard]] Patterns point(unsigned row, unsigned col) const {
        return row <= size_.rows && col <= size_.cols ? points_[row * (size_.cols + 1) + col] : any_pattern;
    }
    [[nodiscard]] Patterns cell(unsigned row, unsigned col) const {
        return row < size_.rows && col < size_.cols ? cells_[size_.cell(row, col)] : any_pattern;
    }

    // The number that a cell has in the puzzle.
    [[nodiscard]] unsigned original_cell(unsigned row, unsigned col) const;

private:
    Grid(const Deducer& deducer, bool transposed, bool upwards);

    [[nodiscard]] Patterns turned(Patterns patterns) const;
    [[nodiscard]] double estimated_cost() const;

    Size size_;
    bool transposed_;
    bool upwards_;
    std::vector<Patterns> points_;
    std::vector<Patterns> cells_;
};

}  // namespace unvex::slither
