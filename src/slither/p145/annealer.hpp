#pragma once

#include <span>
#include <vector>

#include <unvex/core/random.hpp>
#include <unvex/slither/p145/problem.hpp>
#include <unvex/slither/search/search.hpp>

namespace unvex::slither::p145 {

// A walk among the boards that have few solutions. A move changes one clue and frees some nearby, finds a loop close to
// the present one, fills the freed clues in from it, and counts the solutions of the board that this gives.
class Annealer {
public:
    // Both must outlive it.
    Annealer(Mode mode, Random& random, const Budget& budget);

    void move();

    [[nodiscard]] const Puzzle& board() const { return board_; }
    [[nodiscard]] bool is_unique() const { return solutions_ == 1; }

private:
    struct Proposal {
        // Without the clues of the freed cells.
        Puzzle board;
        unsigned changed;
        std::vector<unsigned> freed;
    };

    [[nodiscard]] bool chance(double probability) { return fraction(random_) <= probability; }

    template <typename Elements>
    [[nodiscard]] const auto& any_of(const Elements& elements) {
        return elements[random_() % elements.size()];
    }

    [[nodiscard]] Deducer deduced(const Puzzle& board, std::span<const unsigned> freed, Patterns allowed) const;
    bool start();
    [[nodiscard]] unsigned cell_to_change(const Loop& loop);
    [[nodiscard]] Clue other_clue(Clue old);
    [[nodiscard]] std::vector<unsigned> cells_near(unsigned centre, unsigned count, double spread, double pull);
    [[nodiscard]] Proposal propose(const Loop& loop);
    bool accept_if_few(Puzzle board, Search& search, std::span<const unsigned> freed, double most_solutions);

    Mode mode_;
    Random& random_;
    const Budget& budget_;
    Deducer blank_{size};
    Patterns any_clue_ = 0;

    Puzzle board_;
    unsigned solutions_ = 0;
    // Some of the solutions.
    std::vector<Loop> loops_;
    std::uint64_t moves_ = 0;
};

}  // namespace unvex::slither::p145
