#pragma once

#include <bit>

#include <unvex/stones/swarm/block.hpp>
#include <unvex/stones/swarm/swarm.hpp>

namespace unvex::stones {

// Finds the moves of all the boards in a block.
template <typename Lane, std::size_t Bytes>
class MoveFinder {
    using L = Layout<Lane, Bytes>;
    using Block = typename L::Block;
    using Mask = typename L::Mask;
    using Move = typename L::Move;
    using Register = typename L::Register;
    using Row = typename L::Row;
    using Test = typename L::Test;

public:
    MoveFinder(Ground& ground, bool pruning) : ground_{ground}, pruning_{pruning} {}

    void set_gate(Swarm::Gate gate) { gate_ = std::move(gate); }

    // It may leave out moves whose lines end below `best`.
    void find_all_moves(Block& block, unsigned best) {
        const unsigned number = block.next_number;
        const bool prunes = pruning_ && block.spare_ones == 0 && number >= foresight && number + foresight <= best;
        const unsigned lowest = block.spare_ones > 0 ? number - 1 : number;
        survey(block, lowest, (prunes ? number + foresight : number) + 1 - lowest);
        block.moves_with_one.clear();
        if (prunes) return find_promising_moves(block);
        find_moves(block, [](unsigned, unsigned) { return ~Test{}; });
        if (block.spare_ones > 0) find_moves_with_one(block, boards_through_gate(block));
    }

private:
    // How many numbers ahead a move is tested for a dead end.
    static constexpr unsigned foresight = 3;
    static constexpr Register bit_of_offset =
        L::register_of([](std::size_t lane) { return lane < foresight ? 1U << lane : 0; });

    // Lists the live rows, and those that have a sum from `lowest` up to but not including `lowest + span`.
    void survey(Block& block, unsigned lowest, unsigned span) {
        block.live.resize(block.rows.size());
        nearby_.resize(block.rows.size());
        unsigned* live = block.live.data();
        unsigned* nearby = nearby_.data();
        const Row* rows = block.rows.data();
        for (unsigned word = 0; word < block.in_use.size(); ++word) {
            std::uint64_t in_use = 0;
            for (std::uint64_t bits = block.in_use[word]; bits != 0; bits &= bits - 1) {
                const unsigned slot = 64 * word + static_cast<unsigned>(std::countr_zero(bits));
                const Register low = rows[slot].half(0);
                const Register high = rows[slot].half(1);
                const bool is_live = L::bits_of((low | high) != 0) != 0;
                *live = *nearby = slot;
                live += is_live ? 1 : 0;
                in_use |= is_live ? bits & -bits : 0;
                nearby += L::bits_of(L::least(low - L::all(lowest), high - L::all(lowest)) < L::all(span)) != 0 ? 1 : 0;
            }
            block.in_use[word] = in_use;
        }
        block.live.resize(static_cast<std::size_t>(live - block.live.data()));
        nearby_.resize(static_cast<std::size_t>(nearby - nearby_.data()));
        for (const unsigned slot : nearby_) ground_.atlas.explore(slot);
        ground_.make_room(block);
    }

    // The least sum, not 0, on a cell next to this one, less 1.
    [[nodiscard]] Register least_beside(const Block& block, unsigned slot, unsigned half) const {
        Register result = L::all(L::dead);
#pragma GCC unroll 8
        for (const unsigned neighbour : ground_.atlas.neighbours(slot)) {
            result = L::least(result, block.rows[neighbour].half(half) - 1);
        }
        return result;
    }

    // Leaves out a move after which the line must end within `foresight` numbers.
    //
    // Sound: let g be the first number after k that no cell waits for. Sums only rise, so g needs a cell whose sum a
    // number from k to g - 1 will raise. The first sum to be raised to g or less is s + j, where j goes on a cell that
    // waits for it now, and s is now beside that cell. An s of 0 gives a sum that is already past, until a second
    // number makes it more than 2k. So if no such pair has s + j <= g, the line ends before g.
    void find_promising_moves(Block& block) {
        const unsigned number = block.next_number;
        std::array<Register, halves> awaited{};
        std::array<Register, halves> raised{L::all(L::dead), L::all(L::dead)};
        for (const unsigned slot : nearby_) {
            const std::array ahead{block.rows[slot].half(0) - L::all(number + 1),
                                   block.rows[slot].half(1) - L::all(number + 1)};
#pragma GCC unroll 2
            for (unsigned half = 0; half < halves; ++half) {
                const Register offset = L::least(ahead[half], L::all(foresight));
                awaited[half] |= permute(bit_of_offset, offset);
                raised[half] = offset < foresight ? L::least(raised[half], offset + least_beside(block, slot, half) + 1)
                                                  : raised[half];
            }
        }
        // From here on, these count from the number after this one.
        std::array<Register, halves> gap{};
        for (unsigned half = 0; half < halves; ++half) {
            gap[half] = L::all(L::dead);
            for (unsigned offset = foresight; offset-- > 0;) {
                gap[half] = (awaited[half] & L::all(1U << offset)) == 0 ? L::all(offset) : gap[half];
            }
            gap[half] = raised[half] <= gap[half] ? L::all(L::dead) : gap[half];
        }
        find_moves(block, [&](unsigned slot, unsigned half) { return least_beside(block, slot, half) <= gap[half]; });
    }

    template <typename Promising>
    void find_moves(Block& block, const Promising& promising) {
        block.plain_moves.resize(nearby_.size());
        Move* move = block.plain_moves.data();
        for (const unsigned slot : nearby_) {
            const Row& row = block.rows[slot];
            const Mask waiting{L::bits_of(row.half(0) == L::all(block.next_number)),
                               L::bits_of(row.half(1) == L::all(block.next_number))};
            *move = {slot,
                     no_one,
                     {waiting[0] & L::bits_of(promising(slot, 0)), waiting[1] & L::bits_of(promising(slot, 1))}};
            move += (move->boards[0] | move->boards[1]) != 0 ? 1 : 0;
        }
        block.plain_moves.resize(static_cast<std::size_t>(move - block.plain_moves.data()));
    }

    [[nodiscard]] Mask boards_through_gate(const Block& block) const {
        if (!gate_.least_promise) return {~std::uint64_t{0}, ~std::uint64_t{0}};
        const Register lowest = L::all(block.next_number);
        const Register span = L::all(std::min(gate_.horizon, L::dead - std::min<unsigned>(L::dead, block.next_number)));
        std::array<Register, halves> promise{};
        for (const unsigned slot : block.live) {
#pragma GCC unroll 2
            for (unsigned half = 0; half < halves; ++half) {
                promise[half] = block.rows[slot].half(half) - lowest < span ? promise[half] + 1 : promise[half];
            }
        }
        std::array<std::uint8_t, L::capacity> promises{};
        for (unsigned half = 0; half < halves; ++half) {
            store(&promises[std::size_t{half} * L::width],
                  __builtin_convertvector(promise[half], Vector<std::uint8_t, L::width>));
        }
        const Register needed =
            L::all(std::min<unsigned>(L::dead, gate_.least_promise(block.spare_ones, block.next_number - 1,
                                                                   std::span{promises}.first(block.boards))));
        return {L::bits_of(promise[0] >= needed), L::bits_of(promise[1] >= needed)};
    }

    // Sound: a one lies there from the start, so it would have changed the sum of any earlier number beside it.
    void find_moves_with_one(Block& block, const Mask& allowed) {
        if (allowed == Mask{}) return;
        for (const unsigned slot : nearby_) {
            const Mask one_short{allowed[0] & L::bits_of(block.rows[slot].half(0) == L::all(block.next_number - 1)),
                                 allowed[1] & L::bits_of(block.rows[slot].half(1) == L::all(block.next_number - 1))};
            if ((one_short[0] | one_short[1]) == 0) continue;
            for (const unsigned one : Atlas::Neighbours{ground_.atlas.neighbours(slot)}) {
                ground_.atlas.explore(one);
                ground_.make_room(block);
                Move move{slot, one, one_short};
                for (unsigned half = 0; half < halves; ++half) {
                    Register highest{};
                    for (const unsigned neighbour : ground_.atlas.neighbours(one)) {
                        highest = L::greatest(highest, block.rows[neighbour].half(half));
                    }
                    move.boards[half] &=
                        L::bits_of(highest <= L::all(L::stone + 1)) & L::bits_of(block.rows[one].half(half) < L::stone);
                }
                if ((move.boards[0] | move.boards[1]) != 0) block.moves_with_one.push_back(move);
            }
        }
    }

    Ground& ground_;
    bool pruning_;
    Swarm::Gate gate_{};
    std::vector<unsigned> nearby_;
};

}  // namespace unvex::stones
