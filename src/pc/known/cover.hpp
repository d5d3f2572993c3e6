#pragma once

// Which queues can build a given set-up.

#include <optional>

#include <unvex/core/budget.hpp>
#include <unvex/pc/known/task.hpp>
#include <unvex/pc/page.hpp>

namespace unvex::pc {

inline constexpr std::size_t most_pieces_to_cover = longest_queue - 1;

// What the play must do besides.
struct Demands {
    enum class Feat : std::uint8_t { none, tetris, tetris_last, back_to_back, t_spin, full_t_spin };

    Feat feat = Feat::none;
    // Of a full T-spin, or else of every clear.
    int least_lines = 1;
    // Even of fewer lines.
    bool allows_perfect_clear = false;
    std::optional<unsigned> most_soft_drops{};
    std::optional<unsigned> most_clears{};
};

// Tells which queues can build set-ups. Its arguments must outlive it.
class Coverer {
public:
    Coverer(const Queues& queues, const Play& play, const Demands& demands, const Budget& budget)
        : queues_{queues}, play_{play}, demands_{demands}, budget_{budget} {}

    // Throws InputError if the set-up has too many pieces.
    [[nodiscard]] QueueSet queues_that_build(const Build& build);

private:
    [[nodiscard]] const Supply& supply_of(std::size_t part);

    const Queues& queues_;
    const Play& play_;
    const Demands& demands_;
    const Budget& budget_;
    // Making a part's supply takes longer than covering it, so the first few are kept for the next set-up.
    std::vector<Supply> supplies_;
    std::optional<Supply> passing_supply_;
};

// Whether an empty cell that is not `free` has a filled one somewhere above it, or with `strictly`, cannot be reached
// from above by steps down and sideways. The field has up to six rows, and its full rows do not count.
[[nodiscard]] bool has_holes(std::uint64_t filled, std::uint64_t free, bool strictly);

}  // namespace unvex::pc
