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

double units_to_fill_board(const Problem& problem) {
    double members = 0;
    for (const Unit& unit : problem.units) members += static_cast<double>(unit.members.size());
    return problem.width * problem.height * static_cast<double>(problem.units.size()) / members;
}

}  // namespace

Tuner::Tuner(const Course& course) : course_{course} {
    const Problem& problem = course.problem;
    const double to_fill = units_to_fill_board(problem);
    trial_units_ = std::min(problem.source_length,
                            std::max(shortest_trial, static_cast<std::size_t>(fillings_per_trial * to_fill)));
    weights_ = starting_weights(problem.width)[static_cast<double>(problem.source_length) > 2 * to_fill ? 0 : 1];
    seconds_for_width_ = 2.5e-7 * problem.width * static_cast<double>(trial_units_ + 1);
}

Weights Tuner::weights() const {
    const std::scoped_lock lock{mutex_};
    return weights_;
}

Deal Tuner::deal_for_trial(Random& random) const {
    const Problem& problem = course_.problem;
    const auto draw = static_cast<std::uint32_t>(random());
    const bool is_whole_game = trial_units_ == problem.source_length;
    return deal_for(problem, is_whole_game ? problem.seeds[draw % problem.seeds.size()] : draw, trial_units_);
}

// The starts lie too far apart for the generations to find their way from one to another.
void Tuner::choose_start(std::size_t width, Random& random, const Budget& budget) {
    const Deal deal = deal_for_trial(random);
    double best = 0;
    for (const Weights& start : starting_weights(course_.problem.width)) {
        const double estimate = plan_game(course_, deal, {start, width}, budget).estimate;
        if (is_spent(budget)) return;
        const std::scoped_lock lock{mutex_};
        if (estimate > best) weights_ = start;
        best = std::max(best, estimate);
    }
    has_started_ = true;
}

void Tuner::run_generation(std::size_t width, Random& random, const Budget& budget) {
    const Deal deal = deal_for_trial(random);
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
    seconds_for_width_ = seconds_between(start, Clock::now()) / static_cast<double>(width * trials);

    Weights::Logarithms step{};
    for (std::size_t trial = 0; trial < trials; ++trial) {
        double lead = 0;
        for (const double other : estimates) {
            lead += (estimates[trial] > other ? 1 : 0) - (estimates[trial] < other ? 1 : 0);
        }
        for (std::size_t name = 0; name < Weights::count; ++name) {
            step[name] += stride * changes[trial][name] * lead / (double{trials} * trials / 4);
        }
    }
    const std::scoped_lock lock{mutex_};
    weights_ = scaled(weights_, step);
}

void Tuner::improve(std::size_t widest, Random& random, const Budget& budget) {
    const auto seconds_left = [&] { return seconds_between(Clock::now(), budget.deadline.value_or(Clock::now())); };
    const double for_generation = seconds_left() / generations_per_call;
    while (!is_spent(budget)) {
        const double seconds_for_width = seconds_for_width_ * static_cast<double>(has_started_ ? trials : 3);
        if (seconds_left() < std::max(seconds_for_width, for_generation / 2)) return;
        const double affordable = std::min(for_generation, 0.8 * seconds_left()) / seconds_for_width;
        const auto width = static_cast<std::size_t>(std::clamp(affordable, 1.0, static_cast<double>(widest)));
        has_started_ ? run_generation(width, random, budget) : choose_start(width, random, budget);
    }
}

}  // namespace unvex::hex
