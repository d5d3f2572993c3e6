#pragma once

// Grids with a space for no clue. One row of them can look like a size, a list's line or a row of tokens, so they are
// told by all their rows together, before anything else is read.

#include <deque>
#include <span>
#include <string>
#include <vector>

#include <unvex/slither/formats/blocks.hpp>

namespace unvex::slither {

class SpacedGrids {
public:
    // Gives dots to the rows of each grid whose shape is certain. Those lines then view text that this keeps.
    explicit SpacedGrids(std::span<Line> lines);

    // Whether it belongs to a grid that may have lost blank rows or columns, or whose spaces may only part tokens.
    [[nodiscard]] bool is_doubtful(const Line& line) const;

private:
    void dot(std::span<Line> rows, std::size_t cols);
    std::vector<Lines> dot_certain_grids(std::span<Line> stretch);

    std::deque<std::string> dotted_;
    std::vector<std::size_t> doubtful_;
};

}  // namespace unvex::slither
