#include <unvex/pc/placements.hpp>

#include <algorithm>

namespace unvex::pc {
namespace {

constexpr int mask_rows = 6;

// The positions in the lowest `rows` rows that are `first` to `last` columns from the right wall.
std::uint64_t columns(int first, int last, int rows) {
    std::uint64_t mask = 0;
    for (int row = 0; row < rows; ++row) {
        for (int column = std::max(first, 0); column <= std::min(last, Field::width - 1); ++column) {
            mask |= std::uint64_t{1} << (row * Field::width + column);
        }
    }
    return mask;
}

Point bottom_right(const Shape& shape) {
    return {std::ranges::max(shape, {}, &Point::x).x, std::ranges::min(shape, {}, &Point::y).y};
}

}  // namespace

Placements::Placements(Piece piece) {
    for (unsigned facing = 0; facing < orientation_count; ++facing) {
        const Shape shape = shape_of(piece, facing);
        const Point corner = bottom_right(shape);
        Orientation& orientation = orientations_[facing];
        for (std::size_t cell = 0; cell < shape.size(); ++cell) {
            const int bit = (shape[cell].y - corner.y) * Field::width + corner.x - shape[cell].x;
            orientation.cell_bits[cell] = static_cast<unsigned>(bit);
            orientation.cells |= std::uint64_t{1} << bit;
        }
        const int width = corner.x - std::ranges::min(shape, {}, &Point::x).x + 1;
        const int height = std::ranges::max(shape, {}, &Point::y).y - corner.y + 1;
        orientation.between_walls = columns(0, Field::width - width, mask_rows);
        orientation.in_field = Field::with_full_rows(Field::height - height + 1).hash();
        while (orientations_[orientation.looks_like].cells != orientation.cells) ++orientation.looks_like;

        for (unsigned to = 0; to < orientation_count; ++to) {
            const Point turned_corner = bottom_right(shape_of(piece, to));
            Turn turn{.from = facing, .to = to, .kicks = {}};
            for (const Point kick : kicks_of(piece, facing, to)) {
                const int leftward = corner.x - turned_corner.x - kick.x;
                const int shift = (turned_corner.y - corner.y + kick.y) * Field::width + leftward;
                turn.kicks.push_back({.left = static_cast<unsigned>(std::max(shift, 0)),
                                      .right = static_cast<unsigned>(std::max(-shift, 0)),
                                      .sources = columns(-leftward, Field::width - 1 - leftward, mask_rows)});
            }
            if (!turn.kicks.empty()) turns_.push_back(std::move(turn));
        }
    }
}

std::vector<Field> Placements::targets(Field field) const {
    constexpr std::size_t most_targets = 34;
    std::vector<Field> found;
    found.reserve(most_targets);
    const auto resting = positions(field.hash());
    for (unsigned facing = 0; facing < orientation_count; ++facing) {
        for_each_target(field, facing, resting[facing], [&](Field target) { found.push_back(target); });
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

PerPiece<Placements> placements_of_every_piece() {
    using enum Piece;
    return {Placements{I}, Placements{J}, Placements{L}, Placements{O}, Placements{S}, Placements{T}, Placements{Z}};
}

}  // namespace unvex::pc
