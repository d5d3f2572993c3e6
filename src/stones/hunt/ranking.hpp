#pragma once

// Ranks a position by how many of the coming numbers already have a cell that waits for them.

#include <array>
#include <vector>

#include <unvex/stones/field.hpp>

namespace unvex::stones {

struct Taste {
    // A waiting number fades with its distance: by 1/e at `horizon` plus `horizon_growth` times the score.
    double horizon;
    double horizon_growth;
    // The rest are shares of what the next number's first cell counts. For a second cell, and for each further one.
    // They count for much, since later numbers spoil many cells before their turn.
    double second_cell;
    double further_cell;
    // For two waiting numbers in a row, and with one between, since one bridge spans a long gap as well as a short one.
    std::array<double, 2> pair;
    // For a cell beside a one and nothing else, where the numbers can walk on. Then for others whose number is past:
    // more for the smallest sums, and a little for any.
    double fresh_cell;
    double small_cell;
    double past_cell;
    // The share of a waiting number's worth that does not fade, up to this score.
    double lasting;
    unsigned goal;
};

class Ranking {
public:
    // What the next number's first cell counts.
    static constexpr double unit = 4096;

    // For positions whose last number is `score`, in a field that tracks sums up to `highest`.
    Ranking(const Taste& taste, unsigned score, unsigned highest);

    // The rank of a position, which change_by() then starts from.
    template <std::size_t Bytes>
    [[nodiscard]] int look_at(const Field& field) {
        using Ints = Vector<std::int32_t, Bytes>;
        const std::span waiting = field.waiting();
        const auto paired = [&](unsigned other, const std::int32_t& gain) {
            return (load<Ints>(&waiting[other]) > 0) & load<Ints>(&gain);
        };
        Ints total{};
        for (unsigned sum = 2; sum < ignored_; sum += Bytes / 4) {
            const auto cells = load<Ints>(&waiting[sum]);
            const auto second = load<Ints>(&second_[sum]);
            const auto further = load<Ints>(&further_[sum]);
            Ints first = load<Ints>(&first_[sum]) + paired(sum + 1, pairs_[0][sum]) + paired(sum + 2, pairs_[1][sum]);
            total += ((cells > 0) & first) + ((cells > 1) & second) + ((cells > 2) & (cells - 2) * further);
            first += paired(sum - 1, pairs_[0][sum - 1]) + paired(sum - 2, pairs_[1][sum - 2]);
            const auto worth_of = [&](Ints count) {
                const Ints later = count == 2 ? second : further;
                return count == 1 ? first : later;
            };
            store(&next_cell_[sum], worth_of(cells + 1));
            store(&last_cell_[sum], worth_of(cells));
        }
        int rank = waiting[1] * first_[1];
        for (std::size_t lane = 0; lane < Bytes / 4; ++lane) rank += total[lane];
        return rank;
    }

    // Nearly what a move with at most one new one would add, without playing it.
    [[nodiscard]] int change_by(Field::Move move, const Field& field) const {
        int change = 0;
        std::uint64_t made = 0;
        const auto raise = [&](Field::Spot spot, unsigned addend) {
            const unsigned before = std::min(field.sum_at(spot), ignored_);
            const unsigned after = std::min(before + addend, ignored_);
            change += ((made >> after % 64 & 1) != 0 ? second_ : next_cell_)[after] - last_cell_[before];
            made |= (after < ignored_ ? std::uint64_t{1} : 0) << after % 64;
        };
        const Beside& one =
            beside[move.ones == 0 ? directions.size() : static_cast<unsigned>(std::countr_zero(move.ones))];
        raise(move.spot, ignored_);
#pragma GCC unroll 8
        for (unsigned direction = 0; direction < directions.size(); ++direction) {
            raise(move.spot + Field::steps[direction], score_ + one.extra[direction]);
        }
        for (unsigned index = 0; index < one.outer_count; ++index) raise(move.spot + one.outer[index], 1);
        return change;
    }

private:
    // What a new one in some direction, or none, adds to the cells around a number, and the cells beyond that it
    // touches.
    struct Beside {
        std::array<unsigned, 8> extra;
        std::array<Field::Spot, 5> outer;
        unsigned outer_count;
    };

    static const std::array<Beside, 9> beside;

    unsigned score_;
    unsigned ignored_;
    // All by sum. What its first, its second and each further cell count.
    std::vector<std::int32_t> first_;
    std::vector<std::int32_t> second_;
    std::vector<std::int32_t> further_;
    // With the next sum, and with the one after.
    std::array<std::vector<std::int32_t>, 2> pairs_;
    // In the position in hand: what another cell would add, and what the loss of one would take.
    std::vector<std::int32_t> next_cell_;
    std::vector<std::int32_t> last_cell_;
};

}  // namespace unvex::stones
