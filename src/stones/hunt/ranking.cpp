#include <unvex/stones/hunt/ranking.hpp>

#include <cmath>

namespace unvex::stones {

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
    : score_{score}, ignored_{highest + 1}, runs_(ignored_ + widest_register) {
    for (std::vector<std::int32_t>& gains : gains_) gains.resize(ignored_ + widest_register);
    const double horizon = taste.horizon + taste.horizon_growth * score;
    for (unsigned sum = 1; sum <= highest; ++sum) {
        std::array shares{1.0, taste.second_cell, taste.third_cell, 0.0};
        if (sum <= score) shares.fill(sum == 1 ? taste.fresh_cell : taste.small_cell);
        const double fading = std::exp(-((sum > score ? sum - score : sum) - 1.0) / horizon);
        const double weight =
            unit * (sum > score && sum <= taste.goal ? taste.lasting + (1 - taste.lasting) * fading : fading);
        if (sum > score && sum < highest) runs_[sum] = static_cast<std::int32_t>(weight * taste.run);
        for (std::size_t others = 0; others < shares.size(); ++others) {
            gains_[others][sum] = static_cast<std::int32_t>(weight * shares[others]);
        }
    }
}

}  // namespace unvex::stones
