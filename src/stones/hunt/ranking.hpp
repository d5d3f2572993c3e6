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
    // The rest are shares of what the next number's first cell counts. For a second and a third cell:
    double second_cell;
    double third_cell;
    // For two waiting numbers in a row, since one bridge spans a long gap as well as a short one.
    double run;
    // For a cell beside a one and nothing else, where the numbers can walk on, and for others with small sums.
    double fresh_cell;
    double small_cell;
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

    template <std::size_t Bytes>
    [[nodiscard]] int of(const Field& field) const {
        using Ints = Vector<std::int32_t, Bytes>;
        Ints total{};
        for (unsigned sum = 0; sum < ignored_; sum += Bytes / 4) {
            const auto cells = load<Ints>(&field.waiting()[sum]);
            for (int count = 0; count < 3; ++count) {
                total += (cells > count) & load<Ints>(&gains_[static_cast<std::size_t>(count)][sum]);
            }
            total += (cells > 0) & (load<Ints>(&field.waiting()[sum + 1]) > 0) & load<Ints>(&runs_[sum]);
            total += (cells > 3) & (cells - 3) * load<Ints>(&gains_[3][sum]);
        }
        int rank = 0;
        for (std::size_t lane = 0; lane < Bytes / 4; ++lane) rank += total[lane];
        return rank;
    }

    // Nearly what a move with at most one new one would add, without playing it.
    [[nodiscard]] int change_by(Field::Move move, const Field& field) const {
        const std::int32_t* waiting = field.waiting().data();
        const auto worth = [&](unsigned sum, int others) {
            const int in_runs =
                (waiting[sum + 1] > 0 ? runs_[sum] : 0) + (sum > 0 && waiting[sum - 1] > 0 ? runs_[sum - 1] : 0);
            return gains_[static_cast<std::size_t>(std::clamp(others, 0, 3))][sum] + (others == 0 ? in_runs : 0);
        };
        int change = 0;
        std::uint64_t made = 0;
        const auto raise = [&](Field::Spot spot, unsigned addend) {
            const unsigned before = std::min(field.sum_at(spot), ignored_);
            const unsigned after = std::min(before + addend, ignored_);
            change += worth(after, waiting[after] + static_cast<int>(made >> after % 64 & 1)) -
                      worth(before, waiting[before] - 1);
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
    // By how many other cells have the same sum, and by the sum.
    std::array<std::vector<std::int32_t>, 4> gains_;
    // For a sum and the next.
    std::vector<std::int32_t> runs_;
};

}  // namespace unvex::stones
