#pragma once

// A pattern says which sides of a node are lines: bit k stands for side k. A node keeps the set of its patterns that
// are still possible. That holds more than its edges would, such as "exactly one of the two edges at this corner".

#include <array>
#include <bit>
#include <cstdint>

#include <unvex/slither/rules.hpp>

namespace unvex::slither {

inline constexpr unsigned top = 0;
inline constexpr unsigned right = 1;
inline constexpr unsigned bottom = 2;
inline constexpr unsigned left = 3;

// Bit p stands for pattern p.
using Patterns = std::uint16_t;

inline constexpr Patterns any_pattern = 0xffff;

template <typename Test>
[[nodiscard]] constexpr Patterns patterns_where(const Test& holds) {
    unsigned patterns = 0;
    for (unsigned pattern = 0; pattern < 16; ++pattern) patterns |= holds(pattern) ? 1U << pattern : 0;
    return static_cast<Patterns>(patterns);
}

[[nodiscard]] constexpr Patterns all_but(Patterns patterns) {
    return static_cast<Patterns>(~patterns);
}

inline constexpr std::array<Patterns, 4> with_line{0xaaaa, 0xcccc, 0xf0f0, 0xff00};

[[nodiscard]] constexpr Patterns with_mark(unsigned side, Mark mark) {
    return mark == Mark::line ? with_line[side] : all_but(with_line[side]);
}

[[nodiscard]] constexpr Mark mark_in(Patterns patterns, unsigned side) {
    if ((patterns & with_line[side]) == 0) return Mark::cross;
    return (patterns & all_but(with_line[side])) == 0 ? Mark::line : Mark::unknown;
}

inline constexpr auto with_clue = [] {
    std::array<Patterns, no_clue + 1> table{};
    for (Clue clue = 0; clue <= no_clue; ++clue) {
        table[clue] =
            patterns_where([&](unsigned pattern) { return clue == no_clue || std::popcount(pattern) == clue; });
    }
    return table;
}();

inline constexpr Patterns point_patterns = with_clue[0] | with_clue[2];

// A union over the patterns of a set, looked up a byte at a time.
template <typename Bits>
class UnionTable {
public:
    template <typename Of>
    explicit constexpr UnionTable(const Of& of_pattern) {
        for (unsigned byte = 1; byte < 256; ++byte) {
            const auto lowest = static_cast<unsigned>(std::countr_zero(byte));
            low_[byte] = static_cast<Bits>(low_[byte & (byte - 1)] | of_pattern(lowest));
            high_[byte] = static_cast<Bits>(high_[byte & (byte - 1)] | of_pattern(lowest + 8));
        }
    }

    [[nodiscard]] constexpr Bits operator[](Patterns patterns) const {
        return low_[patterns & 255U] | high_[patterns >> 8U];
    }

private:
    std::array<Bits, 256> low_{};
    std::array<Bits, 256> high_{};
};

// The sides that are lines in every pattern, one bit each.
[[nodiscard]] inline unsigned lines_in(Patterns patterns) {
    static constexpr UnionTable<std::uint8_t> crosses{[](unsigned pattern) { return ~pattern & 15U; }};
    return crosses[patterns] ^ 15U;
}

// What a node allows the nodes at its four corners, 16 bits each, going by one or both of the edges that they share.
// Its sides k and k + 1 are sides k + 3 and k + 2 of the node at corner k.
[[nodiscard]] constexpr UnionTable<std::uint64_t> corner_table(bool first_edge, bool second_edge) {
    return UnionTable<std::uint64_t>{[=](unsigned pattern) {
        const auto mark = [&](unsigned side) { return (pattern >> side % 4 & 1) != 0 ? Mark::line : Mark::cross; };
        std::uint64_t allowed = 0;
        for (unsigned corner = 0; corner < 4; ++corner) {
            const Patterns by_first = first_edge ? with_mark((corner + 3) % 4, mark(corner)) : any_pattern;
            const Patterns by_second = second_edge ? with_mark((corner + 2) % 4, mark(corner + 1)) : any_pattern;
            allowed |= static_cast<std::uint64_t>(by_first & by_second) << 16 * corner;
        }
        return allowed;
    }};
}

inline constexpr auto by_corner = corner_table(true, true);

}  // namespace unvex::slither
