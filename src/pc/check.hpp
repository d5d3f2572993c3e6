#pragma once

// A second opinion on the solver's moves and trees. It knows the rules and the query, and nothing of the table or the
// search. It shows that a tree reaches its value; that no tree does better is what the tests' reference solver is for.

#include <array>
#include <cstdint>

#include <unvex/pc/approach.hpp>
#include <unvex/pc/query.hpp>

namespace unvex::pc {

class Checker {
public:
    explicit Checker(Kicks kicks);

    // The cells that the piece fills, before any line is cleared, or zero if no legal move leaves that field.
    [[nodiscard]] std::uint64_t cells_of(Field field, Move move) const;

    // Returns the move's cells, or throws CheckFailure.
    [[nodiscard]] std::uint64_t check_first_move(const Query& query, Move move) const;

    // Returns the number of sequences that the tree wins, or throws CheckFailure.
    [[nodiscard]] std::uint32_t check_tree(const Query& query, const Tree& tree, Cost claimed) const;

private:
    Kicks kicks_;
    PerPiece<std::vector<std::pair<std::uint64_t, Pose>>> poses_in_field_;
};

}  // namespace unvex::pc
