#include <unvex/hex/play/evolve.hpp>

#include <cmath>
#include <utility>

#include <unvex/hex/play/pace.hpp>

namespace unvex::hex {
namespace {

constexpr double spread = 0.4;
constexpr double fewest_units_back = 4;

// Of the time that would allow one beam of width B, each trial gets about the width B to this power.
constexpr double power_for_width = 0.4;

double about(double least, double most, Random& random) {
    return least * std::pow(most / least, fraction(random));
}

// A plan that dies may have gone wrong at any time. One that lives is settled from the front to the back.
double units_to_take_back(const Plan& plan, const Deal& deal, double share_of_time_left, Random& random) {
    const auto length = static_cast<double>(plan.locks.size());
    if (plan.locks.size() < deal.size()) return about(fewest_units_back, fewest_units_back + 1.5 * length, random);
    return fewest_units_back + length * share_of_time_left * about(0.9, 1.3, random);
}

}  // namespace

void evolve(Plan& plan, Goal goal, const Course& course, const Deal& deal, PlanSettings settings, Random& random,
            const Budget& budget) {
    const Clock::time_point start = Clock::now();
    const Clock::time_point aim = std::exchange(settings.aim, std::nullopt).value_or(start);
    const double seconds = seconds_between(start, aim);
    const auto widest = static_cast<double>(settings.widest);
    Budget trial_budget = budget;
    trial_budget.deadline = std::min(aim, budget.deadline.value_or(aim));

    Weights weights = settings.weights;
    std::vector starts{weights};
    std::ranges::copy(starting_weights(course.problem.width), std::back_inserter(starts));
    double seconds_for_node = seconds;
    while (!plan.locks.empty() && !is_spent(trial_budget) &&
           (goal == Goal::highest_score || plan.locks.size() < deal.size())) {
        const Clock::time_point now = Clock::now();
        const auto length = static_cast<double>(plan.locks.size());
        const double back = units_to_take_back(plan, deal, seconds_between(now, aim) / seconds, random);
        settings.opening = std::span{plan.locks}.first(static_cast<std::size_t>(std::max(0.0, length - back)));
        const double units = std::min(static_cast<double>(deal.size() - settings.opening.size()), back + length / 4);
        const double usual_width = std::pow(seconds / (seconds_for_node * length), power_for_width) * length / units;
        settings.widest = static_cast<std::size_t>(std::clamp(usual_width * about(0.1, 3, random), 1.0, widest));
        const std::size_t pick = random() % (5 * starts.size());
        settings.weights = varied(pick < starts.size() ? starts[pick] : weights, spread, random);

        Plan other = plan_game(course, deal, settings, trial_budget);
        const std::size_t planned = other.locks.size() - std::min(other.locks.size(), settings.opening.size()) + 1;
        const double measured = seconds_between(now, Clock::now()) / static_cast<double>(planned * settings.widest);
        seconds_for_node = std::min(measured, (3 * seconds_for_node + measured) / 4);
        if (other.estimate <= plan.estimate || is_spent(trial_budget)) continue;
        plan = std::move(other);
        weights = settings.weights;
    }
}

}  // namespace unvex::hex
