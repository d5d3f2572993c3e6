#include <unvex/pc/placements.hpp>

#include <algorithm>

namespace unvex::pc {
namespace {

Point bottom_right(const Shape& shape) {
    return {std::ranges::max(shape, {}, &Point::x).x, std::ranges::min(shape, {}, &Point::y).y};
}

}  // namespace

template <typename Word>
Word PlacementsIn<Word>::columns(int first, int last) {
    const Word row = (Word{2} << std::min(last, Field::width - 1)) - (Word{1} << std::max(first, 0));
    return row * right_column;
}

template <typename Word>
PlacementsIn<Word>::PlacementsIn(Piece piece, const Kicks& kicks, int lines)
    : lines_{lines}, above_field_{~Word{Field::with_full_rows(lines).hash()}} {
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
        orientation.between_walls = columns(0, Field::width - width);
        orientation.in_field = Field::with_full_rows(std::max(lines - height + 1, 0)).hash();
        while (orientations_[orientation.looks_like].cells != orientation.cells) ++orientation.looks_like;

        for (unsigned to = 0; to < orientation_count; ++to) {
            const Point turned_corner = bottom_right(shape_of(piece, to));
            Turn turn{.from = facing, .to = to, .kicks = {}};
            for (const auto& [kick, makes_full_spin] : kicks.of(piece, facing, to)) {
                const int leftward = corner.x - turned_corner.x - kick.x;
                const int shift = (turned_corner.y - corner.y + kick.y) * Field::width + leftward;
                turn.kicks.push_back({.left = static_cast<unsigned>(std::max(shift, 0)),
                                      .right = static_cast<unsigned>(std::max(-shift, 0)),
                                      .sources = columns(-leftward, Field::width - 1 - leftward)});
            }
            if (!turn.kicks.empty()) turns_.push_back(std::move(turn));
        }
    }
}

template <typename Word>
std::vector<Field> PlacementsIn<Word>::targets(Field field) const {
    constexpr std::size_t most_targets = 34;
    std::vector<Field> found;
    found.reserve(most_targets);
    const auto resting = positions(Word{field.hash()});
    for (unsigned facing = 0; facing < orientation_count; ++facing) {
        for_each_target(field, facing, static_cast<std::uint64_t>(resting[facing]),
                        [&](Field target) { found.push_back(target); });
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

template class PlacementsIn<std::uint64_t>;
template class PlacementsIn<TallWord>;

}  // namespace unvex::pc
