#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <unvex/core/simd.hpp>
#include <unvex/stones/rules.hpp>

namespace unvex::stones {

// One position, for searches that place the ones only when a number needs them. Stones come off in the reverse of the
// order in which they went on. The 2 belongs at the centre.
class Field {
public:
    using Spot = unsigned;

    // The farthest from the centre that a number may go.
    static constexpr unsigned reach = 250;
    static constexpr unsigned width = 2 * reach + 9;
    static constexpr Spot centre = width * width / 2;
    // In the order of `directions`. Offsets backwards wrap around.
    static constexpr std::array<Spot, 8> steps{-width - 1, -width, 1 - width, -1U, 1, width - 1, width, width + 1};

    // A number, and the new ones that it needs beside it: a bit for each direction.
    struct Move {
        Spot spot : 24;
        unsigned ones : 8;
    };

    // Sums above `highest` are not kept track of.
    explicit Field(unsigned highest)
        : cells_(std::size_t{width} * width),
          ignored_{highest + 1},
          lists_(highest + 2),
          waiting_(highest + 2 + widest_register) {}

    [[nodiscard]] static Spot spot_of(Cell cell) { return centre + static_cast<Spot>(cell.row * width + cell.col); }
    [[nodiscard]] static Cell cell_of(Spot spot) {
        return {std::int64_t{spot / width} - width / 2, std::int64_t{spot % width} - width / 2};
    }
    [[nodiscard]] static bool is_within_reach(Spot spot) { return distance(cell_of(spot), {}) <= reach; }
    [[nodiscard]] static Move move_of(Spot spot, unsigned ones) { return {spot & 0xffffff, ones & 0xff}; }

    [[nodiscard]] unsigned score() const { return static_cast<unsigned>(moves_.size()) + 1; }
    [[nodiscard]] unsigned ones() const { return ones_; }
    [[nodiscard]] Board board() const;

    // An empty cell's sum, or a number above any sum for a stone.
    [[nodiscard]] unsigned sum_at(Spot spot) const { return cells_[spot] & (stone | sum_bits); }

    // The directions in which a new one may lie. It was there from the start, so no earlier number may touch it.
    [[nodiscard]] unsigned room_for_ones(Spot spot) const {
        unsigned room = 0;
        for (unsigned direction = 0; direction < steps.size(); ++direction) {
            room |= (cells_[spot + steps[direction]] <= sum_bits ? 1U : 0U) << direction;
        }
        return room;
    }

    // Calls visit(spot) for each empty cell with this sum, which is not 0. It may play moves if it takes them back.
    template <typename Visit>
    void for_each_waiting(unsigned sum, const Visit& visit) {
        for (unsigned entry = lists_[sum]; entry != 0; entry = entries_[entry].next) {
            if (const Spot spot = entries_[entry].spot; sum_at(spot) == sum) visit(spot);
        }
    }

    // By sum, from 1 to the highest: how many empty cells have it. It has room for a vector register after the highest.
    [[nodiscard]] std::span<const std::int32_t> waiting() const { return waiting_; }

    void play(Move move) {
        for_each_one(move, [&](Spot one) { put(one, 1); });
        moves_.push_back(move);
        put(move.spot, beside_number + score());
    }

    void take_back() {
        const Move move = moves_.back();
        lift(move.spot, beside_number + score());
        moves_.pop_back();
        for (unsigned direction = steps.size(); move.ones != 0 && direction-- > 0;) {
            if ((move.ones >> direction & 1) != 0) lift(move.spot + steps[direction], 1);
        }
    }

    template <typename Visit>
    static void for_each_one(Move move, const Visit& visit) {
        for (unsigned bits = move.ones; bits != 0; bits &= bits - 1) {
            visit(move.spot + steps[static_cast<unsigned>(std::countr_zero(bits))]);
        }
    }

private:
    // A cell holds its sum, then how many numbers are beside it, then whether it has a stone.
    static constexpr unsigned sum_bits = 0xffff;
    static constexpr unsigned beside_number = 1U << 16;
    static constexpr unsigned stone = 1U << 24;

    // A cell joins a list whenever its sum changes, and stays in the old one, to be skipped there.
    struct Entry {
        Spot spot;
        unsigned next;
    };

    [[nodiscard]] unsigned tracked_sum(Spot spot) const { return std::min(sum_at(spot), ignored_); }

    void put(Spot spot, unsigned addend) {
        --waiting_[tracked_sum(spot)];
        cells_[spot] += stone;
        ones_ += addend == 1 ? 1 : 0;
        if (entries_.size() < entry_count_ + steps.size()) entries_.resize(2 * entries_.size() + 2 * steps.size());
#pragma GCC unroll 8
        for (const Spot step : steps) {
            --waiting_[tracked_sum(spot + step)];
            cells_[spot + step] += addend;
            const unsigned sum = tracked_sum(spot + step);
            ++waiting_[sum];
            entries_[entry_count_] = {spot + step, lists_[sum]};
            lists_[sum] = entry_count_++;
        }
    }

    void lift(Spot spot, unsigned addend) {
#pragma GCC unroll 8
        for (unsigned direction = steps.size(); direction-- > 0;) {
            const Spot neighbour = spot + steps[direction];
            const unsigned sum = tracked_sum(neighbour);
            --waiting_[sum];
            lists_[sum] = entries_[--entry_count_].next;
            cells_[neighbour] -= addend;
            ++waiting_[tracked_sum(neighbour)];
        }
        ones_ -= addend == 1 ? 1 : 0;
        cells_[spot] -= stone;
        ++waiting_[tracked_sum(spot)];
    }

    std::vector<unsigned> cells_;
    unsigned ignored_;
    std::vector<unsigned> lists_;
    std::vector<std::int32_t> waiting_;
    std::vector<Entry> entries_;
    unsigned entry_count_ = 1;
    std::vector<Move> moves_;
    unsigned ones_ = 0;
};

// The moves that build a board with its 2 at the centre, but for ones that no number touches. Throws InputError if it
// does not fit.
[[nodiscard]] std::vector<Field::Move> moves_of(const Board& board);

}  // namespace unvex::stones
