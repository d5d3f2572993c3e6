#pragma once

// Fields of any height that a fumen can show, and pieces in them.

#include <optional>

#include <unvex/pc/rules.hpp>

namespace unvex::pc {

struct Pose {
    Piece piece;
    unsigned orientation;
    Point centre;

    [[nodiscard]] Shape cells() const;
};

// The poses of a piece that fill these cells: none, one, or for look-alike orientations up to four.
template <typename Visit>
void for_each_pose_on(Piece piece, Shape cells, const Visit& visit) {
    std::ranges::sort(cells);
    for (unsigned orientation = 0; orientation < orientation_count; ++orientation) {
        Shape own = Pose{piece, orientation, {0, 0}}.cells();
        std::ranges::sort(own);
        const Point centre = cells[0] - own[0];
        if (std::ranges::equal(own, cells, {}, [&](Point cell) { return cell + centre; })) {
            visit(Pose{piece, orientation, centre});
        }
    }
}

// Between cells and the bits of a hash, for up to six rows.
[[nodiscard]] std::uint64_t bits_of(const Shape& cells);
[[nodiscard]] Shape cells_at(std::uint64_t bits);

// Of the lowest bit.
[[nodiscard]] constexpr Point cell_at(std::uint64_t bits) {
    return {Field::width - 1 - std::countr_zero(bits) % Field::width, std::countr_zero(bits) / Field::width};
}

// Full rows stay where they are until they are removed.
class Stack {
public:
    static constexpr int most_rows = 48;

    Stack() = default;
    explicit Stack(std::uint64_t hash);

    // The walls and the floor are filled too.
    [[nodiscard]] bool is_filled(Point cell) const {
        return cell.x < 0 || cell.x >= Field::width || cell.y < 0 ||
               (cell.y < most_rows && (rows_[static_cast<std::size_t>(cell.y)] & Field::bit({cell.x, 0})) != 0);
    }

    [[nodiscard]] bool is_full(int y) const { return rows_[static_cast<std::size_t>(y)] == Field::bottom_row; }
    [[nodiscard]] int full_rows() const { return static_cast<int>(std::ranges::count(rows_, Field::bottom_row)); }
    [[nodiscard]] int height() const;

    void fill(Point cell) {
        rows_[static_cast<std::size_t>(cell.y)] |= static_cast<std::uint16_t>(Field::bit({cell.x, 0}));
    }

    void fill(const Shape& cells) {
        for (const Point cell : cells) fill(cell);
    }

    [[nodiscard]] Stack without_full_rows() const;

    // From a cell here to its place once the full rows are removed, and back.
    [[nodiscard]] Shape lowered(Shape cells) const;
    [[nodiscard]] Shape raised(Shape cells) const;

    auto operator<=>(const Stack&) const = default;

private:
    std::array<std::uint16_t, most_rows> rows_{};
};

// A piece in the rows of the starting field, where a line clear may split it.
struct Placement {
    Piece piece;
    Shape cells;
};

}  // namespace unvex::pc
