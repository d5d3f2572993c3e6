#pragma once

// Sets of a unit's positions whose pivots share a row. A lane is a turn, and a bit is the column of the leftmost
// member.

#include <algorithm>
#include <bit>
#include <cstdint>

#include <unvex/core/simd.hpp>

namespace unvex::hex {

// A row of the board has a bit for each column, in the narrowest of std::uint32_t, std::uint64_t and this.
__extension__ using WidestRow = unsigned __int128;

template <typename Row>
inline constexpr int bits_in = 8 * sizeof(Row);

template <typename Row>
[[nodiscard]] constexpr Row first_columns(int count) {
    return count <= 0 ? Row{0} : ~Row{0} >> (bits_in<Row> - count);
}

template <typename Row>
[[nodiscard]] constexpr int cells_in(Row row) {
    const int low = std::popcount(static_cast<std::uint64_t>(row));
    if constexpr (sizeof(Row) > 8) return low + std::popcount(static_cast<std::uint64_t>(row >> 64));
    return low;
}

template <typename Row>
[[nodiscard]] constexpr int first_column_in(Row row) {
    const auto low = static_cast<std::uint64_t>(row);
    if constexpr (sizeof(Row) > 8) {
        if (low == 0) return 64 + std::countr_zero(static_cast<std::uint64_t>(row >> 64));
    }
    return std::countr_zero(low);
}

template <typename Row>
struct alignas(8 * sizeof(Row)) Plane {
    // No unit has this turn.
    static constexpr unsigned empty_lane = 7;

    Vector<Row, 8 * sizeof(Row)> lanes{};

    [[nodiscard]] static Plane only(unsigned turn, int column) {
        Plane plane;
        plane.lanes[turn] = Row{1} << column;
        return plane;
    }

    // One of its positions, if it has any.
    [[nodiscard]] Plane first() const {
        unsigned turn = 0;
        while (turn < empty_lane && lanes[turn] == 0) ++turn;
        return lanes[turn] == 0 ? Plane{} : only(turn, first_column_in<Row>(lanes[turn]));
    }

    explicit operator bool() const { return any_bit(lanes); }
    Plane operator~() const { return {~lanes}; }
    Plane operator&(const Plane& other) const { return {lanes & other.lanes}; }
    Plane operator|(const Plane& other) const { return {lanes | other.lanes}; }
    Plane operator^(const Plane& other) const { return {lanes ^ other.lanes}; }
    Plane operator+(const Plane& other) const { return {lanes + other.lanes}; }
    Plane operator<<(int columns) const { return {lanes << columns}; }
    Plane operator>>(int columns) const { return {lanes >> columns}; }
    void operator&=(const Plane& other) { lanes &= other.lanes; }
    void operator|=(const Plane& other) { lanes |= other.lanes; }
};

// All that can be reached from some bits of `room`, in a row or a plane. Eastwards, the carry of a sum does the work.
template <typename Bits>
[[nodiscard]] Bits spread_east(const Bits& from, const Bits& room) {
    return (((room + from) ^ room) | from) & room;
}

template <typename Bits>
[[nodiscard]] Bits spread_west(const Bits& from, const Bits& room, int width) {
    Bits reached = from;
    Bits clear_way = room;
    for (int columns = 1; columns < width; columns *= 2) {
        reached |= clear_way & reached >> columns;
        clear_way &= clear_way >> columns;
    }
    return reached;
}

// Calls kernel(), compiled for AVX2 if that is allowed. Wider registers gain these kernels little.
template <typename Kernel>
void with_bit_instructions([[maybe_unused]] InstructionSet instructions, const Kernel& kernel) {
#ifdef __x86_64__
    if (instructions != InstructionSet::baseline) return compiled_for<32>([&](auto) { kernel(); });
#endif
    return kernel();
}

}  // namespace unvex::hex
