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

}  // namespace

Shape shape_of(Piece piece, unsigned orientation) {
    auto [box, cells] = spawn_shapes[id(piece)];
    for (unsigned turn = 0; turn < orientation; ++turn) {
        for (Point& cell : cells) cell = {cell.y, box - 1 - cell.x};
    }
    return cells;
}

Point centre_of(Piece piece, unsigned orientation) {
    const int box = spawn_shapes[id(piece)].box;
    Point centre = piece == Piece::O ? Point{0, 0} : Point{1, box - 2};
    for (unsigned turn = 0; turn < orientation; ++turn) centre = {centre.y, box - 1 - centre.x};
    return centre;
}

}  // namespace unvex::pc
