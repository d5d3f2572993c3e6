#pragma once

// What a player who knows the whole queue wants to build.

#include <unvex/pc/approach.hpp>
#include <unvex/pc/known/queues.hpp>

namespace unvex::pc {

inline constexpr int most_lines = 6;

struct Play {
    Movement movement{};
    bool hold = true;
};

// Cells are numbered as in a hash. For a perfect clear, all the empty cells of the lines are required.
struct Task {
    int lines = Field::height;
    std::uint64_t filled = 0;
    std::uint64_t required = 0;
    // Pieces may also use these.
    std::uint64_t margin = 0;
    Play play{};

    // Without a margin.
    [[nodiscard]] unsigned pieces() const {
        return static_cast<unsigned>(std::popcount(required)) / unsigned{cells_per_piece};
    }
};

// The rows of a field that are not full, moved down, and a bit for each that is.
struct Remains {
    std::uint64_t cells = 0;
    unsigned cleared = 0;
    int rows_cleared = 0;

    constexpr Remains(std::uint64_t field, int lines) {
        for (int y = 0; y < lines; ++y, field >>= Field::width) {
            const bool is_full = (field & Field::bottom_row) == Field::bottom_row;
            cells |= (is_full ? 0 : field & Field::bottom_row) << Field::width * (y - rows_cleared);
            cleared |= (is_full ? 1U : 0U) << y;
            rows_cleared += is_full ? 1 : 0;
        }
    }
};

// A bit for each column with any of the cells.
[[nodiscard]] constexpr std::uint64_t columns_of(std::uint64_t cells) {
    cells |= cells >> 3 * Field::width;
    return (cells | cells >> Field::width | cells >> 2 * Field::width) & Field::bottom_row;
}

inline constexpr std::uint64_t right_column = Field::with_full_rows(most_lines).hash() / Field::bottom_row;

// For hash maps of fields, whose low bits vary little.
struct FieldHash {
    std::size_t operator()(std::uint64_t cells) const {
        const std::uint64_t product = (cells ^ cells >> 29) * 0x9e3779b97f4a7c15;
        return product ^ product >> 32;
    }
};

}  // namespace unvex::pc
