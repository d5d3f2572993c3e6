#include <unvex/pc/kicks.hpp>

namespace unvex::pc {
namespace {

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

constexpr KickTable<5> clockwise_i_tetrio{{
    {{{0, 0}, {1, 0}, {-2, 0}, {-2, -1}, {1, 2}}},
    {{{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}}},
    {{{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}}},
    {{{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}}},
}};

constexpr KickTable<5> anticlockwise_i_tetrio{{
    {{{0, 0}, {-1, 0}, {2, 0}, {2, -1}, {-1, 2}}},
    {{{0, 0}, {-1, 0}, {2, 0}, {-1, -2}, {2, 1}}},
    {{{0, 0}, {-2, 0}, {1, 0}, {-2, 1}, {1, -2}}},
    {{{0, 0}, {1, 0}, {-2, 0}, {1, 2}, {-2, -1}}},
}};

constexpr KickTable<6> half_turn_tetrio{{
    {{{0, 0}, {0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}}},
    {{{0, 0}, {1, 0}, {1, 2}, {1, 1}, {0, 2}, {0, 1}}},
    {{{0, 0}, {0, -1}, {-1, -1}, {1, -1}, {-1, 0}, {1, 0}}},
    {{{0, 0}, {-1, 0}, {-1, 2}, {-1, 1}, {0, 2}, {0, 1}}},
}};

std::span<const Point> shifts_of(KickName name, Piece piece, unsigned from, unsigned quarters) {
    const bool is_tetrio = name == KickName::tetrio;
    if (piece == Piece::O || (quarters == 2 && name == KickName::srs)) return {};
    if (quarters == 2 && is_tetrio && piece != Piece::I) return half_turn_tetrio[from];
    if (quarters == 2) return half_turn[from];
    if (piece != Piece::I) return (quarters == 1 ? clockwise : anticlockwise)[from];
    if (is_tetrio) return (quarters == 1 ? clockwise_i_tetrio : anticlockwise_i_tetrio)[from];
    return (quarters == 1 ? clockwise_i : anticlockwise_i)[from];
}

}  // namespace

Kicks::Kicks(KickName name) {
    for (const Piece piece : all_pieces) {
        for (unsigned from = 0; from < orientation_count; ++from) {
            for (unsigned quarters = 1; quarters < orientation_count; ++quarters) {
                std::vector<Kick>& kicks = of(piece, from, (from + quarters) % orientation_count);
                for (const Point shift : shifts_of(name, piece, from, quarters)) kicks.push_back({shift});
                if (piece == Piece::T && quarters != 2 && from % 2 == 0) kicks.back().makes_full_spin = true;
            }
        }
    }
}

void Kicks::drop_half_turns() {
    for (const Piece piece : all_pieces) {
        for (unsigned from = 0; from < orientation_count; ++from) {
            of(piece, from, (from + 2) % orientation_count).clear();
        }
    }
}

bool Kicks::has_half_turns() const {
    return std::ranges::any_of(all_pieces, [&](Piece piece) { return !of(piece, 0, 2).empty(); });
}

}  // namespace unvex::pc
