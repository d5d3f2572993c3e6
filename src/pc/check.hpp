#pragma once

// A second opinion on the solver's moves and trees. It knows the rules and the query, and nothing of the table or the
// search. It shows that a tree reaches its value; that no tree does better is what the tests' reference solver is for.

#include <array>
#include <cstdint>

#include <unvex/pc/query.hpp>

namespace unvex::pc {

class Checker {
public:
    Checker();

    // The cells that the piece fills, before any line is cleared, or zero if no legal move leaves that field.
    [[nodiscard]] std::uint64_t cells_of(Field field, Move move) const;

    // Returns the move's cells, or throws CheckFailure.
    [[nodiscard]] std::uint64_t check_first_move(const Query& query, Move move) const;

    // Returns the number of sequences that the tree wins, or throws CheckFailure.
    [[nodiscard]] std::uint32_t check_tree(const Query& query, const Tree& tree, Cost claimed) const;

private:
    // The corner of a piece's box is within these bounds whenever a cell of the piece is near the field.
    static constexpr int lowest = -3;
    static constexpr int columns = Field::width - lowest;
    static constexpr int rows = Field::height + 2 - lowest;

    struct Pose {
        int x;
        int y;
        unsigned orientation;
    };

    struct Footprint {
        std::uint64_t cells_in_field = 0;
        bool within_walls = false;
        bool within_field = false;
    };

    [[nodiscard]] static std::size_t index_of(Pose pose);
    [[nodiscard]] bool fits(Field field, Piece piece, Pose pose) const;
    [[nodiscard]] bool drops_straight(Field field, Piece piece, Pose pose) const;
    [[nodiscard]] bool can_reach(Field field, Piece piece, Pose goal) const;

    static constexpr std::size_t pose_count = std::size_t{columns} * rows * orientation_count;
    PerPiece<std::array<Footprint, pose_count>> footprints_;
    PerPiece<std::vector<std::pair<std::uint64_t, Pose>>> poses_in_field_;
};

}  // namespace unvex::pc
