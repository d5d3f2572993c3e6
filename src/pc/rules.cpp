#include <unvex/pc/rules.hpp>

namespace unvex::pc {
namespace {

struct SpawnShape {
    int box;
    Shape cells;
};

constexpr PerPiece<SpawnShape> spawn_shapes{{
    {4, {{{0, 2}, {1, 2}, {2, 2}, {3, 2}}}},  // I
    {3, {{{0, 2}, {0, 1}, {1, 1}, {2, 1}}}},  // J
    {3, {{{2, 2}, {0, 1}, {1, 1}, {2, 1}}}},  // L
    {2, {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}},  // O
    {3, {{{0, 1}, {1, 1}, {1, 2}, {2, 2}}}},  // S
    {3, {{{0, 1}, {1, 1}, {2, 1}, {1, 2}}}},  // T
    {3, {{{0, 2}, {1, 2}, {1, 1}, {2, 1}}}},  // Z
}};

// Each table has a row for each orientation that the turn starts from.
template <std::size_t Tries>
using KickTable = std::array<std::array<Point, Tries>, orientation_count>;

constexpr KickTable<5> clockwise{{
    {{{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}}},
    {{{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}}},
    {{{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}}},
    {{{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}},
}};

constexpr KickTable<5> anticlockwise{{
    {{{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}}},
    {{{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}}},
    {{{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}}},
    {{{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}},
}};

constexpr KickTable<5> clockwise_i{{
    {{{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}}},
    {{{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}}},
    {{{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}}},
    {{{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}}},
}};

constexpr KickTable<5> anticlockwise_i{{
    {{{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}}},
    {{{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}}},
    {{{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}}},
    {{{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}}},
}};

constexpr KickTable<2> half_turn{{
    {{{0, 0}, {0, 1}}},
    {{{0, 0}, {1, 0}}},
    {{{0, 0}, {0, -1}}},
    {{{0, 0}, {-1, 0}}},
}};

}  // namespace

Shape shape_of(Piece piece, unsigned orientation) {
    auto [box, cells] = spawn_shapes[id(piece)];
    for (unsigned turn = 0; turn < orientation; ++turn) {
        for (Point& cell : cells) cell = {cell.y, box - 1 - cell.x};
    }
    return cells;
}

std::span<const Point> kicks_of(Piece piece, unsigned from, unsigned to) {
    if (piece == Piece::O) return {};
    switch ((to + orientation_count - from) % orientation_count) {
        case 1: return (piece == Piece::I ? clockwise_i : clockwise)[from];
        case 2: return half_turn[from];
        case 3: return (piece == Piece::I ? anticlockwise_i : anticlockwise)[from];
        default: return {};
    }
}

}  // namespace unvex::pc
