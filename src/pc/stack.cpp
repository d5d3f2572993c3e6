#include <unvex/pc/stack.hpp>

namespace unvex::pc {

Shape Pose::cells() const {
    static const auto around_centre = [] {
        PerPiece<std::array<Shape, orientation_count>> shapes{};
        for (const Piece each : all_pieces) {
            for (unsigned turn = 0; turn < orientation_count; ++turn) {
                for (Point& cell : shapes[id(each)][turn] = shape_of(each, turn)) cell = cell - centre_of(each, turn);
            }
        }
        return shapes;
    }();
    Shape cells = around_centre[id(piece)][orientation];
    for (Point& cell : cells) cell = cell + centre;
    return cells;
}

std::uint64_t bits_of(const Shape& cells) {
    std::uint64_t bits = 0;
    for (const Point cell : cells) bits |= Field::bit(cell);
    return bits;
}

Shape cells_at(std::uint64_t bits) {
    Shape cells{};
    for (Point& cell : cells) {
        cell = cell_at(bits);
        bits &= bits - 1;
    }
    return cells;
}

Stack::Stack(std::uint64_t hash) {
    for (std::size_t y = 0; hash != 0; hash >>= Field::width) rows_[y++] = hash & Field::bottom_row;
}

int Stack::height() const {
    return static_cast<int>(rows_.rend() -
                            std::ranges::find_if(rows_.rbegin(), rows_.rend(), [](unsigned row) { return row != 0; }));
}

Stack Stack::without_full_rows() const {
    Stack rest;
    std::ranges::remove_copy(rows_, rest.rows_.begin(), Field::bottom_row);
    return rest;
}

Shape Stack::lowered(Shape cells) const {
    for (Point& cell : cells) {
        cell.y -= static_cast<int>(std::count(rows_.begin(), rows_.begin() + cell.y, Field::bottom_row));
    }
    return cells;
}

Shape Stack::raised(Shape cells) const {
    for (Point& cell : cells) {
        for (int y = 0; y <= cell.y && y < most_rows; ++y) cell.y += is_full(y) ? 1 : 0;
    }
    return cells;
}

}  // namespace unvex::pc
