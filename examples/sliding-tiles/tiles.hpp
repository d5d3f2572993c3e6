#pragma once

// The fifteen puzzle, as a space for unvex's searches.

#include <array>
#include <bit>
#include <cstdint>
#include <string>

// Four bits a square, the top left one lowest. The gap is 0.
using Board = std::uint64_t;

struct Tiles {
    using State = Board;
    static constexpr bool reversible = true;
    static constexpr Board goal = 0x0fed'cba9'8765'4321;

    static bool is_goal(Board board) { return board == goal; }

    template <typename Visit>
    static void for_each_next(Board board, const Visit& visit) {
        const int gap =
            std::countr_zero(~(board | board >> 1 | board >> 2 | board >> 3) & 0x1111'1111'1111'1111) / 4 % 16;
        const auto slide = [&](int square) {
            const Board tile = board >> 4 * square & 15;
            visit(board - (tile << 4 * square) + (tile << 4 * gap));
        };
        if (gap >= 4) slide(gap - 4);
        if (gap % 4 > 0) slide(gap - 1);
        if (gap % 4 < 3) slide(gap + 1);
        if (gap < 12) slide(gap + 4);
    }

    // Each tile needs at least as many moves as it is rows and columns from home. The table is for two squares at once.
    static unsigned bound(Board board) {
        static constexpr auto table = [] {
            const auto apart = [](int one, int other) { return one > other ? one - other : other - one; };
            const auto distance = [&](int square, int tile) {
                return tile == 0 ? 0 : apart(square / 4, (tile - 1) / 4) + apart(square % 4, (tile - 1) % 4);
            };
            std::array<std::uint8_t, 2048> distances{};
            for (int entry = 0; auto& sum : distances) {
                sum = static_cast<std::uint8_t>(distance(entry / 256 * 2, entry % 16) +
                                                distance(entry / 256 * 2 + 1, entry / 16 % 16));
                ++entry;
            }
            return distances;
        }();
        unsigned sum = 0;
#pragma GCC unroll 8
        for (Board pair = 0; pair < 8; ++pair) sum += table[256 * pair + (board >> 8 * pair & 255)];
        return sum;
    }
};

// From sixteen hexadecimal digits, row by row.
inline Board board_of(const std::string& digits) {
    return std::stoull(std::string{digits.rbegin(), digits.rend()}, nullptr, 16);
}
