#pragma once

// A page of a fumen: a coloured field, and perhaps a piece that is played on it.

#include <optional>
#include <string>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/pc/approach.hpp>

namespace unvex::pc {

// A cell is one of these, or the letter of a piece.
inline constexpr char empty_cell = '_';
inline constexpr char grey_cell = 'X';

// Row -1 is the garbage, which waits under the floor.
class Grid {
public:
    static constexpr int rows = 23;

    Grid() { cells_.fill(empty_cell); }

    // In grey.
    explicit Grid(std::uint64_t hash);

    [[nodiscard]] static bool contains(Point cell) {
        return cell.x >= 0 && cell.x < Field::width && cell.y >= 0 && cell.y < rows;
    }
    [[nodiscard]] char& operator[](Point cell) { return cells_[index_of(cell)]; }
    [[nodiscard]] char operator[](Point cell) const { return cells_[index_of(cell)]; }
    bool operator==(const Grid&) const = default;

    // Calls visit(cell, colour) for each cell of the field that is not empty.
    template <typename Visit>
    void for_each_filled(const Visit& visit) const {
        for (int place = 0; place < rows * Field::width; ++place) {
            const Point cell{place % Field::width, place / Field::width};
            if ((*this)[cell] != empty_cell) visit(cell, (*this)[cell]);
        }
    }

    [[nodiscard]] Stack stack() const;
    [[nodiscard]] int height() const { return stack().height(); }

    // The cells of one colour, or all that are filled. It must be no more than six rows high.
    [[nodiscard]] std::uint64_t hash(std::optional<char> colour = std::nullopt) const;

    // The top row first.
    [[nodiscard]] std::vector<std::string> drawing(int least_rows) const;

    void paint(const Placement& placement);
    void remove_full_rows();
    void raise_garbage();
    void mirror();

private:
    static std::size_t index_of(Point cell) {
        return static_cast<std::size_t>(cell.y + 1) * Field::width + static_cast<std::size_t>(cell.x);
    }

    std::array<char, std::size_t{rows + 1} * Field::width> cells_{};
};

struct Page {
    Grid grid;
    std::optional<Pose> piece{};
    std::string comment{};
    bool locks = true;
    bool rises = false;
    bool mirrors = false;

    [[nodiscard]] Grid with_piece() const;

    // What the next page starts from.
    [[nodiscard]] Grid left_behind() const;
};

// Pieces on a field, all in that field's rows.
struct Build {
    Grid field;
    // In an order that can be played, or as a fumen had them.
    std::vector<Placement> placements;

    // One page with the pieces as colours, or one page for each piece.
    [[nodiscard]] Page unglued() const;
    [[nodiscard]] std::vector<Page> glued(std::span<const Pose> poses = {}) const;

    [[nodiscard]] Build mirrored() const;
};

// The pieces that some pages lock. Throws InputError if their fields do not follow from those.
[[nodiscard]] Build build_of(std::span<const Page> pages);

// Splits a grid's colours into pieces that can be played on its grey cells. Throws InputError if there is no way.
[[nodiscard]] Build glue(const Grid& grid, const Movement& movement, const Budget& budget);

}  // namespace unvex::pc
