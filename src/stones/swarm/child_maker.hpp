#pragma once

#include <bit>
#include <span>

#include <unvex/stones/swarm/block.hpp>

namespace unvex::stones {

// Copies boards to the next block, and plays their moves there.
template <typename Lane, std::size_t Bytes>
class ChildMaker {
    using L = Layout<Lane, Bytes>;
    using Block = typename L::Block;
    using Move = typename L::Move;
    using Register = typename L::Register;
    using Row = typename L::Row;
    using Test = typename L::Test;

public:
    explicit ChildMaker(Ground& ground) : ground_{ground} {}

    // Lists the parent of each child, move after move. A byte of a mask at a time, since a loop over bits mispredicts.
    static void list_children(std::span<Move> moves, std::vector<Lane>& parents) {
        using Eight = Vector<Lane, 8 * sizeof(Lane)>;
        static constexpr auto lanes_of_byte = [] {
            std::array<std::array<Lane, 8>, 256> table{};
            for (unsigned byte = 0; byte < table.size(); ++byte) {
                for (unsigned bits = byte, count = 0; bits != 0; bits &= bits - 1) {
                    table[byte][count++] =
                        static_cast<Lane>(static_cast<unsigned>(std::countr_zero(bits)) / sizeof(Lane));
                }
            }
            return table;
        }();
        // With a register's room before the list and after it.
        if (parents.size() < (moves.size() + 1) * L::capacity) parents.resize((moves.size() + 1) * L::capacity);
        Lane* const first = parents.data() + L::width;
        Lane* next = first;
        for (Move& move : moves) {
#pragma GCC unroll 16
            for (unsigned index = 0; index < halves * Bytes / 8; ++index) {
                const auto byte =
                    static_cast<std::uint8_t>(move.boards[index / (Bytes / 8)] >> index % (Bytes / 8) * 8);
                store(next, load<Eight>(&lanes_of_byte[byte]) + static_cast<Lane>(8 / sizeof(Lane) * index));
                next += std::popcount(byte);
            }
            move.end = static_cast<unsigned>(next - first);
        }
    }

    // Copies children from number `copied` on, until one half of their block is full. Drops the moves that are done.
    void copy_children(const Block& parent, std::span<Move>& moves, unsigned& copied, Block& block) {
        const unsigned half = block.boards / L::width;
        const unsigned first_lane = block.boards % L::width;
        const unsigned count = std::min(L::width - first_lane, moves.back().end - copied);
        ground_.make_room(block);
        for (std::size_t word = 0; word < parent.in_use.size() && word < block.in_use.size(); ++word) {
            block.in_use[word] |= parent.in_use[word];
        }
        const auto order = load<Register>(&parent.parents[L::width + copied - first_lane]);
        const Test filled = L::lane_numbers - L::all(first_lane) < L::all(count);
        const Row* from = parent.rows.data();
        Row* to = block.rows.data();
        for (const unsigned slot : parent.live) {
            to[slot].set_half(half,
                              filled ? permute(from[slot].half(0), from[slot].half(1), order) : to[slot].half(half));
        }

        const Register number = L::all(parent.next_number);
        for (unsigned done = 0; done < count;) {
            const Move& move = moves.front();
            const unsigned end = std::min(move.end - copied, count);
            const Test lanes = L::lane_numbers - L::all(first_lane + done) < L::all(end - done);
            if (move.new_one != no_one) put(block, half, move.new_one, lanes ? Register{} + 1 : Register{});
            put(block, half, move.slot, lanes ? number : Register{});
            moves = moves.subspan(move.end - copied <= count ? 1 : 0);
            done = end;
        }
        block.boards += count;
        copied += count;
    }

private:
    void put(Block& block, unsigned half, unsigned slot, const Register& number) {
#pragma GCC unroll 8
        for (const unsigned neighbour : Atlas::Neighbours{ground_.atlas.neighbours(slot)}) {
            Row& row = L::use(block, neighbour);
            row.set_half(half, L::greatest(row.half(half), L::least(row.half(half) + number, L::all(L::dead))));
        }
        Row& row = L::use(block, slot);
        row.set_half(half, number != 0 ? number + L::stone : row.half(half));
    }

    Ground& ground_;
};

}  // namespace unvex::stones
