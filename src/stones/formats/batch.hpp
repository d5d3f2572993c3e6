#pragma once

// SteppingStonePuzzle's files: batches of placements, and sorted results.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <unvex/stones/rules.hpp>

namespace unvex::stones {

// A line of `row column` pairs. Throws InputError.
[[nodiscard]] std::vector<Cell> read_placement(std::string_view line);

// The count of placements, if that is all that the line has.
[[nodiscard]] std::optional<std::uint64_t> count_in(std::string_view line);

// Gathers scores, and writes them from the highest down.
class SortedResults {
public:
    [[nodiscard]] static std::string file_name(std::string_view label);

    void add(const Board& board);
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    // In parts, to be written one after another.
    [[nodiscard]] std::vector<std::string> take_text(std::string_view label);

private:
    std::vector<std::string> by_score_;
    std::size_t items_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace unvex::stones
