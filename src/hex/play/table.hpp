#pragma once

// One problem in play: its best games so far, and what the attempts at them have shown. Threads share it.

#include <array>
#include <mutex>
#include <vector>

#include <unvex/hex/play/attempt.hpp>
#include <unvex/hex/play/tuner.hpp>

namespace unvex::hex {

class Table {
public:
    // All three must outlive it. Its games together may have this many letters.
    Table(const Problem& problem, const PhraseCounter& counter, const Lexicon& lexicon, std::size_t most_letters);

    [[nodiscard]] const Course& course() const { return course_; }
    [[nodiscard]] std::size_t games() const { return seats_.size(); }
    [[nodiscard]] Tuner& tuner() { return tuner_; }

    enum class Start : bool { afresh, from_best };

    // Fills in what it knows of the game, runs the attempt, and keeps the result if it is the best.
    void attempt(std::size_t game, Attempt attempt, Start start, Random& random, const Budget& budget);

    // The rest is for between rounds, when no attempt runs.

    void close_round(bool compares_styles);

    // By how much the last round raised the scores of the games that it tried, as a share of them.
    [[nodiscard]] double gain() const { return gain_; }

    // The styles that have scored at least this share of the best one's, from the best down.
    [[nodiscard]] std::vector<Style> best_styles(double share) const;

    // No attempt is quicker.
    [[nodiscard]] double least_seconds(std::size_t game) const;

    [[nodiscard]] std::vector<PlayedGame> take_games();

private:
    struct Seat {
        PlayedGame best;
        std::vector<Lock> locks{};
        Lessons lessons{};
        std::int64_t score_before_round = 0;
        bool was_tried = false;
    };

    // The scores of one style's attempts, beside those that their games had before the round.
    struct Standing {
        double after = 0;
        double before = 0;
    };

    const Course course_;
    const Judge judge_;
    Tuner tuner_;
    std::size_t most_letters_;

    std::mutex mutex_;
    std::vector<Seat> seats_;
    std::array<Standing, all_styles.size()> this_round_{};
    // In the last round that compared styles. It is 0 for one that took no part.
    std::optional<std::array<double, all_styles.size()>> ratios_;
    double gain_ = 1;
};

}  // namespace unvex::hex
