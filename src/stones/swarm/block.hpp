#pragma once

// How a swarm lays out the boards that wait for one number.

#include <algorithm>
#include <limits>
#include <utility>

#include <unvex/core/budget.hpp>
#include <unvex/stones/swarm/atlas.hpp>

namespace unvex::stones {

// A block is two registers wide, the most that one shuffle can read.
inline constexpr unsigned halves = 2;
inline constexpr unsigned no_one = ~0U;

template <typename Lane, std::size_t Bytes>
struct Layout {
    // A lane holds an empty cell's sum, up to `dead`, or else `stone` plus the number on the cell.
    static constexpr Lane dead = std::numeric_limits<Lane>::max() / 2;
    static constexpr Lane stone = dead + 1;
    static constexpr unsigned width = Bytes / sizeof(Lane);
    static constexpr unsigned capacity = halves * width;

    using Register = Vector<Lane, Bytes>;
    using Test = decltype(Register{} == Register{});
    // A bit for the first byte of each lane.
    using Mask = std::array<std::uint64_t, halves>;

    // One cell of a block's boards.
    struct alignas(Bytes) Row {
        std::array<Lane, capacity> lanes;

        [[nodiscard]] Register half(unsigned index) const { return load<Register>(&lanes[index * width]); }
        void set_half(unsigned index, const Register& values) { store(&lanes[index * width], values); }
    };

    struct Move {
        unsigned slot;
        unsigned new_one;
        Mask boards;
        // The children of this move and those before it.
        unsigned end = 0;
    };

    // Lanes that hold no board, and rows that are not in use, are 0.
    struct Block {
        unsigned next_number;
        unsigned spare_ones;
        unsigned boards = 0;
        std::vector<Row> rows{};
        std::vector<std::uint64_t> in_use{};
        // While it is expanded: the rows that are not 0, and the moves.
        std::vector<unsigned> live{};
        std::vector<Move> plain_moves{};
        std::vector<Move> moves_with_one{};
        std::vector<Lane> parents{};
    };

    static Register all(unsigned value) {
        Register lanes;
        fill_lanes(lanes, static_cast<Lane>(value));
        return lanes;
    }

    static Register least(const Register& one, const Register& other) { return one < other ? one : other; }
    static Register greatest(const Register& one, const Register& other) { return one > other ? one : other; }

    static std::uint64_t bits_of(const Test& test) {
        const std::uint64_t bits = top_bits<Bytes>(load<Vector<std::int8_t, Bytes>>(&test));
        return sizeof(Lane) == 1 ? bits : bits & 0x5555'5555'5555'5555;
    }

    static Row& use(Block& block, unsigned slot) {
        block.in_use[slot / 64] |= std::uint64_t{1} << slot % 64;
        return block.rows[slot];
    }

    template <typename Of>
    static constexpr Register register_of(const Of& of_lane) {
        return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            return Register{static_cast<Lane>(of_lane(Index))...};
        }(std::make_index_sequence<width>{});
    }

    static constexpr Register lane_numbers = register_of([](std::size_t lane) { return lane; });
};

// The cells that a swarm has come to, and the memory that its blocks have taken for them.
struct Ground {
    const Budget& budget;
    Atlas atlas{};
    std::size_t bytes = 0;

    template <typename Block>
    void make_room(Block& block) {
        if (block.rows.size() < atlas.size()) [[unlikely]] {
            grow(block);
        }
    }

    // The lists of a block take about as much as its rows.
    template <typename Block>
    [[gnu::noinline]] void grow(Block& block) {
        block.in_use.resize(std::max<std::size_t>(block.in_use.size(), atlas.size() / 64 + 1));
        bytes += (64 * block.in_use.size() - block.rows.size()) * sizeof(block.rows[0]);
        budget.require_memory(2 * bytes, "the search");
        block.rows.reserve(64 * block.in_use.size());
        block.rows.resize(64 * block.in_use.size());
    }
};

}  // namespace unvex::stones
