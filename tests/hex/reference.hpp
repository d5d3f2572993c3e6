#pragma once

// The game on sets of cells, with the moves from the table of neighbours. It is slow, and shares no geometry with src/.

#include <set>
#include <string>

#include <unvex/hex/rules.hpp>

namespace unvex::hex::reference {

using Cells = std::set<Cell>;

struct Falling {
    Cells members;
    Cell pivot;

    auto operator<=>(const Falling&) const = default;
};

class Game {
public:
    Game(const Problem& problem, std::uint32_t seed);

    // False if the letter is an error.
    bool apply(char letter);

    [[nodiscard]] bool is_over() const { return is_over_; }
    [[nodiscard]] std::size_t locks() const { return locks_; }
    [[nodiscard]] std::int64_t score(const Phrases& phrases) const;

    // Every set of cells at which the unit in play can lock.
    [[nodiscard]] std::set<Cells> possible_locks() const;

private:
    [[nodiscard]] bool is_valid(const Falling& unit) const;
    void lock();
    void spawn();

    const Problem* problem_;
    std::uint32_t seed_;
    Cells full_;
    Falling unit_;
    std::set<Falling> seen_;
    std::string letters_;
    bool is_over_ = false;
    std::size_t locks_ = 0;
    std::int64_t rows_before_ = 0;
    std::int64_t move_score_ = 0;
};

// The highest score of any string that goes on from this game, by trying them all.
[[nodiscard]] std::int64_t best_score(const Game& game, std::string_view alphabet, const Phrases& phrases);

}  // namespace unvex::hex::reference
