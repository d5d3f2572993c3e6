#include <unvex/stones/hunt/ranking.hpp>

#include <cmath>

namespace unvex::stones {
namespace {

constexpr unsigned numbers_past_goal = 20;
// The worth of a small cell fades by 1/e over this many sums.
constexpr double small_sums = 9;

}  // namespace

constinit const std::array<Ranking::Beside, 9> Ranking::beside = [] {
    std::array<Beside, 9> table{};
    for (std::size_t one = 0; one < directions.size(); ++one) {
        for (std::size_t other = 0; other < directions.size(); ++other) {
            table[one].extra[other] = one == other
                                          ? highest_number
                                          : static_cast<unsigned>(distance(directions[one], directions[other]) == 1);
            if (distance(directions[one] + directions[other], {}) == 2) {
                table[one].outer[table[one].outer_count++] = Field::steps[one] + Field::steps[other];
            }
        }
    }
    return table;
}();

Ranking::Ranking(const Taste& taste, unsigned score, unsigned highest)
    : score_{score}, ignored_{std::min(highest, std::max(taste.goal, score) + numbers_past_goal) + 1} {
    for (auto* by_sum : {&first_, &second_, &further_, &pairs_.front(), &pairs_.back(), &next_cell_, &last_cell_}) {
        by_sum->resize(ignored_ + widest_register);
    }
    const auto in_units = [](double share) { return static_cast<std::int32_t>(unit * share); };
    for (unsigned sum = 1; sum <= score; ++sum) {
        const double small = taste.small_cell * std::exp(-(sum - 1.0) / small_sums) + taste.past_cell;
        first_[sum] = second_[sum] = further_[sum] = in_units(sum == 1 ? taste.fresh_cell : small);
    }
    next_cell_[1] = last_cell_[1] = first_[1];
    const double horizon = taste.horizon + taste.horizon_growth * score;
    for (unsigned sum = score + 1; sum < ignored_; ++sum) {
        const double worth =
            (1 - taste.lasting) * std::exp(-(sum - score - 1.0) / horizon) + (sum <= taste.goal ? taste.lasting : 0);
        first_[sum] = in_units(worth);
        second_[sum] = in_units(worth * taste.second_cell);
        further_[sum] = in_units(worth * taste.further_cell);
        for (unsigned between = 0; between < pairs_.size() && sum + between + 1 < ignored_; ++between) {
            pairs_[between][sum] = in_units(worth * taste.pair[between]);
        }
    }
}

}  // namespace unvex::stones
