#include <unvex/hex/play/tuner.hpp>

#include <algorithm>

namespace unvex::hex {
namespace {

// A generation tries pairs of opposite changes on one deal, and moves towards those that rank high.
constexpr std::size_t trials = 10;
constexpr double trial_spread = 0.45;
constexpr double stride = 0.7;
constexpr double generations_per_call = 10;

// A trial is long enough to fill the board twice, if the game is.
constexpr double fillings_per_trial = 2;
constexpr std::size_t shortest_trial = 200;

std::size_t trial_units_for(const Problem& problem) {
    double members = 0;
    for (const Unit& unit : problem.units) members += static_cast<double>(unit.members.size());
    const double units = fillings_per_trial * problem.width * problem.height * static_cast<double>(problem.units.size()) / members;
    return std::min(problem.source_length, std::max(shortest_trial, static_cast<std::size_t>(units)));
}

}  // namespace

Tuner::Tuner(const Course& course)
    : course_{course},
      trial_units_{trial_units_for(course.problem)},
      seconds_for_width_{3e-7 * course.problem.width * static_cast<double>(trials * (trial_units_ + 1))} {}

Weights Tuner::weights() const {
    const std::scoped_lock lock{mutex_};
    return weights_;
}

void Tuner::run_generation(std::size_t width, Random& random, const Budget& budget) {
    const Problem& problem = course_.problem;
    const auto draw = static_cast<std::uint32_t>(random());
    const bool is_whole_game = trial_units_ == problem.source_length;
    const Deal deal = deal_for(problem, is_whole_game ? problem.seeds[draw % problem.seeds.size()] : draw, trial_units_);

    const Clock::time_point start = Clock::now();
    const Weights centre = weights();
    std::array<Weights::Logarithms, trials> changes;
    std::array<double, trials> estimates{};
    for (std::size_t trial = 0; trial < trials; ++trial) {
        changes[trial] = noise(trial_spread, random);
        if (trial % 2 == 1) std::ranges::transform(changes[trial - 1], changes[trial].begin(), std::negate{});
        estimates[trial] = plan_game(course_, deal, {scaled(centre, changes[trial]), width}, budget).estimate;
        if (is_spent(budget)) return;
    }
    seconds_for_width_ = seconds_between(start, Clock::now()) / static_cast<double>(width);

    Weights::Logarithms step{};
    for (std::size_t trial = 0; trial < trials; ++trial) {
        double lead = 0;
        for (const double other : estimates) lead += (estimates[trial] > other ? 1 : 0) - (estimates[trial] < other ? 1 : 0);
        for (std::size_t name = 0; name < Weights::count; ++name) {
            step[name] += stride * changes[trial][name] * lead / (trials * trials / 4.0);
        }
    }
    const std::scoped_lock lock{mutex_};
    weights_ = scaled(weights_, step);
}

void Tuner::improve(std::size_t widest, Random& random, const Budget& budget) {
    const auto seconds_left = [&] { return seconds_between(Clock::now(), budget.deadline.value_or(Clock::now())); };
    const double for_generation = seconds_left() / generations_per_call;
    while (!is_spent(budget) && seconds_left() > std::max(seconds_for_width_.load(), for_generation / 2)) {
        const double width = std::min(for_generation, 0.8 * seconds_left()) / seconds_for_width_;
        run_generation(static_cast<std::size_t>(std::clamp(width, 1.0, static_cast<double>(widest))), random, budget);
    }
}

}  // namespace unvex::hex
