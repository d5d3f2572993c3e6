#include <unvex/hex/play/player.hpp>

#include <cmath>
#include <deque>
#include <numeric>

#include <unvex/core/workers.hpp>
#include <unvex/hex/play/table.hpp>

namespace unvex::hex {
namespace {

// Shares of the whole time. After a quick game for every seed, rounds of tuning and of trying each style grow longer,
// and two last rounds have the rest.
constexpr double first_games_share = 0.01;

struct TrialRound {
    double tuning;
    double playing;
    // The styles that take part have scored at least this share of the best one's.
    double qualifying;
};

constexpr std::array trial_rounds{TrialRound{0.06, 0.04, 0}, TrialRound{0.12, 0.13, 0.94}};
constexpr double qualifying_for_last_round = 0.985;
constexpr double main_round_share_of_rest = 0.55;
constexpr double last_round_share_of_rest = 0.98;
constexpr double not_worth_a_round = 0.01;

// Wide beams that gain less than this over those of the round before give way to evolving.
constexpr double gain_of_useful_width = 0.012;

// For a game that is tried again with the same style.
constexpr double spread_of_repeats = 0.2;

// Shares of the memory.
constexpr double for_searches = 0.55;
constexpr double for_commands = 0.15;

// More than a game needs, unless its phrases have no descent.
constexpr double letters_per_row = 20;

enum class Round : std::uint8_t { first, trial, last };

struct Task {
    Table* table;
    // Its claim on the time of the round.
    double claim;
    // None for tuning.
    std::optional<std::size_t> game{};
    Style style{};
    Table::Start start = Table::Start::afresh;
    double spread = 0;
    double least_seconds = 0;
};

double size_of(const Problem& problem) {
    return static_cast<double>(problem.source_length + 1) * static_cast<double>(problem.height);
}

double size_of(const Table& table) {
    return size_of(table.course().problem) * static_cast<double>(table.games());
}

// Each problem gets what it is likely to need or an equal share of the rest, whichever is less. Then all share the
// rest.
std::vector<double> letters_for(std::span<const Problem> problems, double letters) {
    std::vector<double> shares(problems.size());
    std::vector<double*> by_need;
    for (const Problem& problem : problems) {
        by_need.push_back(
            &(shares[by_need.size()] = letters_per_row * size_of(problem) * static_cast<double>(problem.seeds.size())));
    }
    std::ranges::sort(by_need, {}, [](const double* need) { return *need; });
    for (auto left = static_cast<double>(problems.size()); double* share : by_need) {
        letters -= * share = std::min(*share, letters / left--);
    }
    for (double& share : shares) share += letters / static_cast<double>(problems.size());
    return shares;
}

class Player {
public:
    Player(std::span<const Problem> problems, const Phrases& phrases, std::uint64_t seed, const Budget& budget,
           const Progress& progress)
        : lexicon_{phrases},
          counter_{phrases},
          budget_{budget},
          progress_{progress},
          workers_{{.threads = budget.threads, .deadline = {}}},
          seed_{seed} {
        const std::vector<double> letters = letters_for(problems, for_commands * static_cast<double>(budget.memory));
        for (const Problem& problem : problems) {
            tables_.emplace_back(problem, counter_, lexicon_, static_cast<std::size_t>(letters[tables_.size()]));
        }
    }

    void play_at_width(std::size_t width) {
        const auto play_all = [&](Style style, std::size_t widest) {
            const std::vector<Task> tasks = first_games(style);
            workers_.for_each(tasks.size(), [&](std::size_t index, unsigned) {
                if (is_spent(budget_)) return;
                Random random = random_stream(seed_, index);
                Attempt attempt = attempt_for(tasks[index], random);
                attempt.widest = std::min(attempt.widest, widest);
                tasks[index].table->attempt(tasks[index].game.value_or(0), attempt, Table::Start::afresh, random,
                                            budget_);
            });
        };
        play_all({}, 1);
        for (const Style style : all_styles) {
            if (!style.evolves) play_all(style, width);
        }
    }

    void play_until(Clock::time_point end) {
        const double all = seconds_between(start_, end);
        const auto seconds_left = [&] { return is_spent(budget_) ? 0 : seconds_between(Clock::now(), end); };
        // A first game may take its share of all the time, if it cannot be had for less.
        run(first_games({}), seconds_left(), Round::first);
        for (const TrialRound& round : trial_rounds) {
            const double scale = std::min(all, 1.5 * seconds_left());
            run(tuning(), round.tuning * scale, Round::trial);
            run(trial_games(round.playing * scale, round.qualifying), round.playing * scale, Round::trial);
        }
        for (bool repeats = false; seconds_left() > not_worth_a_round * all; repeats = true) {
            const bool has_time_for_two = !repeats && least_seconds() < seconds_left() * workers_.count() / 10;
            const double seconds =
                (has_time_for_two ? main_round_share_of_rest : last_round_share_of_rest) * seconds_left();
            if (run(last_games(seconds, repeats), seconds, Round::last) == 0) break;
        }
    }

    std::vector<std::vector<PlayedGame>> take_games() {
        std::vector<std::vector<PlayedGame>> games;
        games.reserve(tables_.size());
        for (Table& table : tables_) games.push_back(table.take_games());
        return games;
    }

private:
    // A score grows with about the logarithm of the time, and every problem counts alike, so each has a like claim. It
    // is greater for one that still gains, and a little for a large one.
    static double claim_of(const Table& table) {
        return (0.3 + std::min(1.0, table.gain() / 0.02)) * std::pow(size_of(table), 0.25);
    }

    [[nodiscard]] double seconds_for(const Table& table, double round_seconds) const {
        const double claims = std::transform_reduce(tables_.begin(), tables_.end(), 0.0, std::plus{}, claim_of);
        return round_seconds * workers_.count() * claim_of(table) / claims;
    }

    // Enough that every thread has work to the end of a round.
    [[nodiscard]] std::size_t tasks_for(std::size_t least) const {
        const std::size_t threads = parts_of(workers_.count(), tables_.size());
        return parts_of(least, threads) * threads;
    }

    std::vector<Task> first_games(Style style) {
        std::vector<Task> tasks;
        for (Table& table : tables_) {
            for (std::size_t game = 0; game < table.games(); ++game) {
                tasks.push_back({&table, 1 / static_cast<double>(table.games()), game, style});
            }
        }
        return tasks;
    }

    std::vector<Task> tuning() {
        std::vector<Task> tasks;
        for (Table& table : tables_) {
            tasks.insert(tasks.end(), tasks_for(1), {&table, claim_of(table) / static_cast<double>(tasks_for(1))});
        }
        return tasks;
    }

    // The styles are compared on the same games.
    std::vector<Task> trial_games(double round_seconds, double qualifying) {
        std::vector<Task> tasks;
        for (Table& table : tables_) {
            const double seconds = seconds_for(table, round_seconds);
            const double affordable = seconds > 0 ? std::min(seconds / (3 * table.least_seconds(0)), 1e6) : 0;
            const std::vector<Style> styles = table.best_styles(qualifying);
            const std::size_t wanted = parts_of(table.games(), styles.size()) * styles.size();
            const std::size_t count = std::min(tasks_for(wanted), static_cast<std::size_t>(affordable));
            for (std::size_t index = 0; index < count; ++index) {
                const std::size_t game = index / styles.size() % table.games();
                tasks.push_back({&table, seconds / static_cast<double>(count), game, styles[index % styles.size()]});
            }
        }
        return tasks;
    }

    std::vector<Task> last_games(double round_seconds, bool repeats) {
        std::vector<Task> tasks;
        for (Table& table : tables_) {
            const std::size_t count = tasks_for(table.games());
            const double seconds = seconds_for(table, round_seconds) / static_cast<double>(count);
            const std::vector<Style> styles = table.best_styles(qualifying_for_last_round);
            for (std::size_t index = 0; index < count; ++index) {
                const std::size_t game = index % table.games();
                const std::size_t earlier = index / table.games();
                Task task{&table, seconds + table.least_seconds(game), game, styles[earlier % styles.size()]};
                task.least_seconds = table.least_seconds(game);
                task.spread = repeats || earlier >= styles.size() ? spread_of_repeats : 0;
                if (repeats && (task.style.evolves || table.gain() < gain_of_useful_width) && earlier % 3 != 2) {
                    task.style = {std::max(task.style.spells, Style::Spells::opening), true};
                    task.start = Table::Start::from_best;
                }
                tasks.push_back(task);
            }
        }
        return tasks;
    }

    // Of the threads together, for one attempt at every game.
    [[nodiscard]] double least_seconds() const {
        double seconds = 0;
        for (const Table& table : tables_) seconds += table.least_seconds(0) * static_cast<double>(table.games());
        return seconds;
    }

    [[nodiscard]] Attempt attempt_for(const Task& task, Random& random) const {
        const Course& course = task.table->course();
        const double memory = for_searches * static_cast<double>(budget_.memory) / workers_.count();
        return {.style = task.style,
                .weights = varied(task.table->tuner().weights(), task.spread, random),
                .widest = widest_beam(course, static_cast<std::size_t>(memory)),
                .memory = static_cast<std::size_t>(memory)};
    }

    void run_task(const Task& task, double seconds, Round round, Random& random) {
        Attempt attempt = attempt_for(task, random);
        Budget budget = budget_;
        if (!task.game || round == Round::first) budget.deadline = seconds_after(Clock::now(), seconds);
        attempt.seconds = round == Round::first ? first_games_share * seconds : seconds;
        if (task.game) return task.table->attempt(*task.game, attempt, task.start, random, budget);
        return task.table->tuner().improve(attempt.widest, random, budget);
    }

    // Each task gets its claim's share of the threads' time that is not yet given out. Returns how many could run.
    std::size_t run(std::vector<Task> tasks, double seconds, Round round) {
        // Long tasks go first, to even out the threads. But first games mostly leave time over, which the long ones
        // need.
        std::ranges::stable_sort(
            tasks, {}, [&](const Task& task) { return round == Round::first ? size_of(*task.table) : -task.claim; });
        const Clock::time_point end = seconds_after(Clock::now(), seconds);
        double claims = std::transform_reduce(tasks.begin(), tasks.end(), 0.0, std::plus{}, std::mem_fn(&Task::claim));
        std::vector<Clock::time_point> busy_until(workers_.count());
        std::size_t next = 0;
        std::size_t ran = 0;
        std::mutex mutex;
        workers_.for_each(workers_.count(), [&](std::size_t thread, unsigned) {
            std::unique_lock lock{mutex};
            Random random = random_stream(seed_, streams_++);
            while (next < tasks.size() && !is_spent(budget_)) {
                report_progress(progress_, "playing", start_, budget_, 0, std::nullopt);
                const Task& task = tasks[next++];
                const Clock::time_point now = busy_until[thread] = Clock::now();
                double unclaimed = 0;
                for (const auto busy : busy_until) unclaimed += seconds_between(std::max(busy, now), end);
                const double given =
                    std::min(unclaimed * task.claim / std::max(claims, task.claim), seconds_between(now, end));
                claims -= task.claim;
                if (given <= task.least_seconds) continue;
                busy_until[thread] = seconds_after(now, given);
                ++ran;
                lock.unlock();
                run_task(task, given, round, random);
                lock.lock();
            }
        });
        for (Table& table : tables_) table.close_round(round == Round::trial);
        return ran;
    }

    const Lexicon lexicon_;
    const PhraseCounter counter_;
    const Budget& budget_;
    const Progress& progress_;
    const Clock::time_point start_ = Clock::now();
    Workers workers_;
    std::uint64_t seed_;
    std::uint64_t streams_ = 0;
    std::deque<Table> tables_;
};

}  // namespace

double usual_seconds(std::span<const Problem> problems) {
    double seconds = 0;
    for (const Problem& problem : problems) {
        seconds += std::clamp(0.003 * static_cast<double>(problem.source_length * problem.seeds.size()), 2.0, 20.0);
    }
    return std::min(seconds, 120.0);
}

std::vector<std::vector<PlayedGame>> play(std::span<const Problem> problems, const Phrases& phrases,
                                          const PlayOptions& options, const Budget& budget, const Progress& progress) {
    if (problems.empty()) return {};
    Player player{problems, phrases, options.seed, budget, progress};
    options.width ? player.play_at_width(*options.width) : player.play_until(budget.deadline.value_or(Clock::now()));
    return player.take_games();
}

}  // namespace unvex::hex
