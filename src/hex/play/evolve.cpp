#include <unvex/hex/play/evolve.hpp>

#include <cmath>
#include <utility>

#include <unvex/hex/play/pace.hpp>

namespace unvex::hex {
namespace {

constexpr double usual_trials = 200;
constexpr double spread = 0.4;
constexpr double fewest_units_back = 4;

double about(double least, double most, Random& random) {
    return least * std::pow(most / least, fraction(random));
}

}  // namespace

void evolve(Plan& plan, Goal goal, const Course& course, const Deal& deal, PlanSettings settings, Random& random,
            const Budget& budget) {
    const Clock::time_point start = Clock::now();
    const Clock::time_point aim = std::exchange(settings.aim, std::nullopt).value_or(start);
    const double seconds = seconds_between(start, aim);
    const auto widest = static_cast<double>(settings.widest);
    const Weights usual = settings.weights;
    Weights weights = usual;
    Budget trial_budget = budget;
    double seconds_for_node = seconds;

    while (plan.locks.empty() || (Clock::now() < aim && (goal == Goal::highest_score || plan.locks.size() < deal.size()))) {
        const Clock::time_point now = Clock::now();
        const auto length = static_cast<double>(plan.locks.size());
        // A plan that dies may have gone wrong at any time. One that lives is settled from the front to the back.
        const double back = plan.locks.size() < deal.size()
                                ? about(fewest_units_back, fewest_units_back + 1.5 * length, random)
                                : fewest_units_back + length * seconds_between(now, aim) / seconds * about(0.9, 1.3, random);
        settings.opening = std::span{plan.locks}.first(static_cast<std::size_t>(std::max(0.0, length - back)));
        const double units = std::min(static_cast<double>(deal.size() - settings.opening.size()), back + length / 4);
        const double width = seconds / usual_trials * about(0.2, 2, random) / (seconds_for_node * units);
        settings.widest = static_cast<std::size_t>(std::clamp(width, 1.0, widest));
        if (!plan.locks.empty()) {
            settings.weights = varied(random() % 8 == 0 ? usual : weights, spread, random);
            trial_budget.deadline = std::min(aim, budget.deadline.value_or(aim));
        }

        Plan other = plan_game(course, deal, settings, trial_budget);
        if (other.locks.empty() || is_spent(budget)) return;
        const std::size_t planned = other.locks.size() - std::min(other.locks.size(), settings.opening.size()) + 1;
        seconds_for_node = seconds_between(now, Clock::now()) / static_cast<double>(planned * settings.widest);
        if (other.estimate <= plan.estimate) continue;
        plan = std::move(other);
        weights = settings.weights;
    }
}

}  // namespace unvex::hex
