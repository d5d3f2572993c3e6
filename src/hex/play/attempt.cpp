#include <unvex/hex/play/attempt.hpp>

#include <unvex/core/errors.hpp>
#include <unvex/hex/play/evolve.hpp>
#include <unvex/hex/play/speller.hpp>

namespace unvex::hex {
namespace {

// Spelling with every filler takes about this many times as long as with few. It may have this share of the time.
constexpr double thorough_spelling = 6;
constexpr double spelling_share = 0.15;

// An evolving attempt gives one of these parts of its time to its first plan.
constexpr int parts_for_evolving = 12;

// In the lineages of the planner and the speller.
constexpr std::size_t bytes_for_unit = 512;

// In a game this short, it matters which phrases share a unit.
constexpr std::size_t short_game = 25;
constexpr std::array margins{0, 12, 40, 310};

std::size_t expected_units(const Course& course, const Lessons& lessons) {
    const std::size_t all = course.problem.source_length;
    return lessons.is_doomed ? std::min(all, lessons.units + lessons.units / 8 + 1) : all;
}

// Until spelling has been timed, a plan leaves it most of the budget. A plan without commands would score nothing.
Budget first_part_of(Budget budget) {
    if (budget.deadline) budget.deadline = Clock::now() + (*budget.deadline - Clock::now()) / 5;
    return budget;
}

// Enough to spell the hard phrases some times over.
std::size_t opening_units(const Course& course, PhraseSet hard) {
    int descents = 0;
    for_each_phrase(hard, [&](std::size_t phrase) { descents += course.lexicon.entries()[phrase].descents; });
    return hard == 0 ? 0 : static_cast<std::size_t>(std::min(40, 8 + 3 * descents / course.problem.height));
}

}  // namespace

Outcome run_attempt(const Course& course, const Judge& judge, const Attempt& attempt, Random& random,
                    const Budget& budget) {
    const Clock::time_point start = Clock::now();
    const Lessons& lessons = attempt.lessons;
    const Deal deal =
        deal_for(course.problem, attempt.seed,
                 std::min({course.problem.source_length, attempt.memory / bytes_for_unit, attempt.most_letters}));
    const std::size_t units = expected_units(course, lessons);
    const bool is_short = units <= short_game && lessons.hard != 0;
    const int margin = is_short ? margins[random() % margins.size()] : 0;

    PlanSettings settings{.weights = attempt.weights, .widest = attempt.widest, .expected_units = units};
    SpellSettings spelling{
        .urgent = lessons.hard, .margin = margin, .memory = attempt.memory, .most_letters = attempt.most_letters};
    if (attempt.style.spells != Style::Spells::none) {
        settings.spelled_units =
            attempt.style.spells == Style::Spells::all ? deal.size() : opening_units(course, lessons.hard);
        settings.wanted = lessons.hard;
        settings.margin = margin;
    }
    if (const std::optional<double> seconds = attempt.seconds) {
        const double least = 1.3 * lessons.spelling_seconds_per_unit * static_cast<double>(units);
        const double most = is_short ? *seconds : thorough_spelling * least;
        settings.aim =
            seconds_after(start, *seconds - std::clamp(spelling_share * *seconds, least, std::max(least, most)));
        spelling.aim = seconds_after(start, *seconds - 0.2 * least);
    }

    PlanSettings first = settings;
    first.opening = attempt.locks;
    if (attempt.style.evolves && first.aim) first.aim = start + (*first.aim - start) / parts_for_evolving;
    Plan plan = plan_game(course, deal, first,
                          attempt.seconds && lessons.spelling_seconds_per_unit == 0 ? first_part_of(budget) : budget);
    evolve(plan, attempt.style.evolves ? Goal::highest_score : Goal::to_survive, course, deal, settings, random,
           budget);
    const Clock::time_point planned = Clock::now();
    Outcome outcome{{attempt.seed, spell_game(course, deal, plan.locks, spelling, budget)}, plan.locks};
    outcome.spelling_seconds = seconds_between(planned, Clock::now());
    outcome.game.verdict = judge.replay(attempt.seed, outcome.game.commands);
    if (const std::optional<Fault>& fault = outcome.game.verdict.fault) {
        throw InternalError{"the player broke a rule: " + fault->cause};
    }
    return outcome;
}

void learn(const Course& course, const Outcome& outcome, Lessons& lessons) {
    const Verdict& verdict = outcome.game.verdict;
    const double seconds_per_unit = outcome.spelling_seconds / static_cast<double>(verdict.locks + 1);
    if (lessons.spelling_seconds_per_unit == 0 || seconds_per_unit < lessons.spelling_seconds_per_unit) {
        lessons.spelling_seconds_per_unit = seconds_per_unit;
    }
    if (verdict.ending == Ending::commands_ran_out) return;

    // A longer game has more chances of each phrase.
    const bool is_far_longer = verdict.locks > lessons.units + lessons.units / 4;
    if (is_far_longer) lessons.hard = 0;
    lessons.units = std::max(lessons.units, verdict.locks);
    lessons.is_doomed = !is_far_longer && lessons.units < course.problem.source_length / 2;
    if (verdict.locks < lessons.units / 2) return;
    for_each_phrase(course.possible, [&](std::size_t phrase) {
        if (verdict.repetitions[course.lexicon.entries()[phrase].index] == 0) lessons.hard |= PhraseSet{1} << phrase;
    });
    if (verdict.locks <= short_game && lessons.hard != 0) lessons.hard = course.possible;
}

}  // namespace unvex::hex
