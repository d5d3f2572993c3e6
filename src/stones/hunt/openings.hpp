#pragma once

// In one wide search, the lines that look best midway crowd out all others, and a line that spends its ones early looks
// poor until late. A narrow search for each opening gives every opening its chance.

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/core/random.hpp>
#include <unvex/stones/hunt/playout.hpp>
#include <unvex/stones/moves.hpp>

namespace unvex::stones {

// The ways to play until a fourth one is down, for all the threads of a hunt.
class Openings {
public:
    // The 190,000 positions with fewer can all be ranked in a second. There are 300 times as many with this many.
    static constexpr unsigned ones = 4;

    // They are ranked by the position before that one: its score, and how many more numbers up to `goal` playouts
    // place. The flag must outlive it. Once that is set, the ranking throws Interrupted.
    Openings(unsigned goal, std::uint64_t seed, const std::atomic<bool>& is_over)
        : goal_{goal}, random_{seed}, is_over_{is_over} {}

    // The moves of some that differ only in their last. The best come first, and again later, since a search can
    // miss. The first call ranks them, and throws if the budget ends.
    [[nodiscard]] std::vector<std::vector<Field::Move>> next(const Budget& budget);

private:
    static constexpr std::uint32_t root = ~0U;

    // A position with fewer ones.
    struct Node {
        std::uint32_t parent;
        Field::Move move;
    };

    // One that can take the last.
    struct Ranked {
        std::uint32_t node;
        Symmetries symmetries;
        unsigned worth;
    };

    void rank_all(const Budget& budget);
    void rank_from(std::uint32_t node, Symmetries before, Field& field, Playout& playout, const Budget& budget);

    unsigned goal_;
    Random random_;
    const std::atomic<bool>& is_over_;
    std::mutex mutex_;
    // None until they are ranked.
    std::unique_ptr<Field> field_;
    std::vector<Node> nodes_;
    std::vector<Ranked> ranking_;
    std::size_t turns_ = 0;
};

}  // namespace unvex::stones
