#pragma once

#include <unvex/stones/swarm/swarm.hpp>

namespace unvex::stones {

// Finds the exact scores of placements, one after another on one thread.
class Scorer {
public:
    // The budget must outlive it.
    explicit Scorer(const Budget& budget) : budget_{budget} {}
    Scorer(const Scorer&) = delete;
    Scorer& operator=(const Scorer&) = delete;
    ~Scorer() = default;

    // A board with the highest score for these ones, which must be on different cells: of several, that with the least
    // path. It has passed `check`.
    [[nodiscard]] Board best_board(std::span<const Cell> ones);

private:
    const Budget& budget_;
    std::array<std::unique_ptr<Swarm>, 2> swarms_;
    std::vector<Cell> best_path_;
};

}  // namespace unvex::stones
