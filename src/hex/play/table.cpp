#include <unvex/hex/play/table.hpp>

#include <utility>

namespace unvex::hex {
namespace {

std::size_t index_of(Style style) {
    return static_cast<std::size_t>(std::ranges::find(all_styles, style) - all_styles.begin());
}

}  // namespace

Table::Table(const Problem& problem, const PhraseCounter& counter, const Lexicon& lexicon, std::size_t most_letters)
    : course_{problem, lexicon}, judge_{problem, counter}, tuner_{course_}, most_letters_{most_letters} {
    for (const std::uint32_t seed : distinct_seeds(problem)) seats_.push_back({{seed}});
}

void Table::attempt(std::size_t game, Attempt attempt, Start start, Random& random, const Budget& budget) {
    Seat& seat = seats_[game];
    std::unique_lock lock{mutex_};
    attempt.seed = seat.best.seed;
    attempt.most_letters = most_letters_ / seats_.size();
    attempt.lessons = seat.lessons;
    if (start == Start::from_best) attempt.locks = seat.locks;
    lock.unlock();
    Outcome outcome = run_attempt(course_, judge_, attempt, random, budget);
    lock.lock();

    learn(course_, outcome, seat.lessons);
    Standing& standing = this_round_[index_of(attempt.style)];
    standing.after += static_cast<double>(outcome.game.verdict.score);
    standing.before += static_cast<double>(seat.score_before_round);
    seat.was_tried = true;
    if (outcome.game.verdict.score < seat.best.verdict.score) return;
    seat.best = std::move(outcome.game);
    seat.locks = std::move(outcome.locks);
}

void Table::close_round(bool compares_styles) {
    Standing all;
    for (Seat& seat : seats_) {
        if (!std::exchange(seat.was_tried, false)) continue;
        all.after += static_cast<double>(seat.best.verdict.score);
        all.before += static_cast<double>(std::exchange(seat.score_before_round, seat.best.verdict.score));
    }
    if (all.after == 0) return;
    gain_ = 1 - all.before / all.after;
    // With one style there is nothing to compare.
    if (compares_styles && std::ranges::count(this_round_, 0.0, &Standing::before) + 1 < std::ssize(this_round_)) {
        std::ranges::transform(this_round_, ratios_.emplace().begin(),
                               [](const Standing& standing) { return standing.after / (standing.before + 1); });
    }
    this_round_ = {};
}

std::vector<Style> Table::best_styles(double share) const {
    const auto ratio_of = [&](Style style) { return ratios_ ? (*ratios_)[index_of(style)] : 1; };
    std::vector<Style> styles(all_styles.begin(), all_styles.end());
    std::ranges::stable_sort(styles, std::greater{}, ratio_of);
    std::erase_if(styles, [&, enough = share * ratio_of(styles[0])](Style style) { return ratio_of(style) < enough; });
    // Without hard phrases, a spelled opening is empty.
    const bool has_hard = std::ranges::any_of(seats_, [](const Seat& seat) { return seat.lessons.hard != 0; });
    if (!has_hard && std::ranges::count(styles, Style{}) > 0) std::erase(styles, Style{Style::Spells::opening});
    return styles;
}

double Table::least_seconds(std::size_t game) const {
    const Lessons& lessons = seats_[game].lessons;
    return 1.5 * lessons.spelling_seconds_per_unit *
           static_cast<double>(lessons.is_doomed ? lessons.units : course_.problem.source_length);
}

std::vector<PlayedGame> Table::take_games() {
    std::vector<PlayedGame> games;
    games.reserve(seats_.size());
    for (Seat& seat : seats_) games.push_back(std::move(seat.best));
    return games;
}

}  // namespace unvex::hex
