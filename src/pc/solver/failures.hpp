#pragma once

#include <unvex/pc/solver/descent.hpp>
#include <unvex/pc/solver/sweep.hpp>

namespace unvex::pc {

// A search has used up the steps that it was given.
class OutOfSteps : public std::exception {};

// The fewest sequences that must fail. It reads the sweep's rows where there are any, and searches below them.
class Failures {
public:
    Failures(const Game& game, const Table& table, Sweep& sweep, const Budget& budget,
             std::uint64_t most_steps = no_limit)
        : game_{game},
          table_{table},
          sweep_{sweep},
          budget_{budget},
          most_steps_{most_steps},
          descent_{*this, game, table, budget},
          finishes_{budget} {}
    Failures(const Failures&) = delete;
    Failures& operator=(const Failures&) = delete;
    ~Failures() = default;

    [[nodiscard]] Cost before_move(Position position, Cost limit);
    [[nodiscard]] Cost after_move(Position position, Cost limit);
    [[nodiscard]] static Cost least(Position /*position*/) { return 0; }
    [[nodiscard]] Cost hopeless(Position position) const { return game_.sequences_after_move(position.layer() + 1); }

    // How many sequences fail in a strategy that has this cost after the move.
    [[nodiscard]] static std::optional<Cost> failures_within(Position /*position*/, Cost cost) { return cost; }

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const Budget& budget() const { return budget_; }

    // Whether the layer's values have to be searched for.
    [[nodiscard]] bool searches(unsigned layer) const { return !sweep_.knows(layer); }

    // With every piece but the last in sight, and the bag as it is before that one: which of the `wanted` last pieces
    // allow a perfect clear. Not for the open layer once the sweep knows it.
    [[nodiscard]] unsigned winning_last(Position position, unsigned wanted);

    // Counts a step of search, and now and then checks the budget.
    void step() {
        if (++steps_ > most_steps_) throw OutOfSteps{};
        if (steps_ % 16384 == 0) budget_.check();
    }

private:
    friend Descent<Failures>;

    struct Finishes {
        std::uint8_t tried = 0;
        std::uint8_t won = 0;
    };

    [[nodiscard]] Bounds bounds(Position position, Cost limit);
    [[nodiscard]] Cost tighten(Position position, Cost limit);

    const Game& game_;
    const Table& table_;
    Sweep& sweep_;
    const Budget& budget_;
    std::uint64_t most_steps_;
    std::uint64_t steps_ = 0;
    Descent<Failures> descent_;
    Memo<Finishes> finishes_;
};

}  // namespace unvex::pc
