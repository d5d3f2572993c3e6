#pragma once

// The judge. It replays a game on a plain grid, and shares nothing with the player but the rules.

#include <functional>
#include <optional>
#include <span>
#include <string>

#include <unvex/hex/phrase_counter.hpp>

namespace unvex::hex {

enum class Ending : std::uint8_t { commands_ran_out, source_used_up, spawn_blocked };

[[nodiscard]] std::string_view name_of(Ending ending);

// A game in play.
class Game {
public:
    enum class Result : std::uint8_t { moved, locked, repeated };

    // Both must outlive it.
    Game(const Problem& problem, std::span<const Shape> shapes, std::uint32_t seed);

    // The game must not be over.
    Result apply(Command command);

    [[nodiscard]] const Problem& problem() const { return problem_; }
    [[nodiscard]] bool is_full(Cell cell) const { return full_[index_of(cell)] != 0; }
    [[nodiscard]] bool is_over() const { return ending_ != Ending::commands_ran_out; }
    [[nodiscard]] Ending ending() const { return ending_; }
    [[nodiscard]] std::size_t locks() const { return locks_; }
    [[nodiscard]] std::int64_t rows_cleared() const { return rows_cleared_; }
    [[nodiscard]] std::int64_t move_score() const { return move_score_; }

    // The unit in play.
    [[nodiscard]] Unit unit() const;
    [[nodiscard]] bool would_lock(Command command) const { return !is_valid(shape_->after(position_, command)); }

private:
    [[nodiscard]] std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(problem_.width) +
               static_cast<std::size_t>(cell.x);
    }

    [[nodiscard]] bool is_valid(Position position) const;
    bool visit();
    void lock();
    void spawn();

    const Problem& problem_;
    std::span<const Shape> shapes_;
    Source source_;
    std::vector<std::uint8_t> full_;
    std::vector<int> full_in_row_;

    const Shape* shape_ = nullptr;
    Position position_;
    // The pivot never rises, so only one row's positions can repeat. Each holds the last stay in a row that saw it.
    std::vector<std::uint64_t> visited_;
    std::uint64_t stay_ = 0;

    Ending ending_ = Ending::commands_ran_out;
    std::size_t locks_ = 0;
    std::int64_t rows_cleared_ = 0;
    std::int64_t rows_before_ = 0;
    std::int64_t move_score_ = 0;
};

// Why a game scores 0.
struct Fault {
    // Among the characters of the solution, from 1. It is 0 if the seed is at fault.
    std::size_t command = 0;
    std::string cause;
};

struct Verdict {
    std::int64_t score = 0;
    std::optional<Fault> fault{};
    Ending ending = Ending::commands_ran_out;
    std::size_t locks = 0;
    std::int64_t rows_cleared = 0;
    std::int64_t move_score = 0;
    // Of each phrase. Empty after a fault.
    std::vector<std::int64_t> repetitions{};
};

class Judge {
public:
    // Told of each command before it is applied, with its place in the solution.
    using Watcher = std::function<void(const Game&, std::size_t place, Command)>;

    // Both must outlive it.
    Judge(const Problem& problem, const PhraseCounter& counter);

    [[nodiscard]] Verdict replay(std::int64_t seed, std::string_view solution, const Watcher& watcher = {}) const;

private:
    const Problem& problem_;
    const PhraseCounter& counter_;
    std::vector<Shape> shapes_;
};

// The leaderboard's figure, from the scores of distinct seeds. A seed that is listed twice still divides twice.
[[nodiscard]] std::int64_t problem_score(const Problem& problem, std::span<const std::int64_t> game_scores);

}  // namespace unvex::hex
