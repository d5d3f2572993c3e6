#pragma once

// The question that the solver answers: with only some of the queue in sight, which play makes the perfect clear for
// the most orders of the hidden pieces, or at the least cost?

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <unvex/pc/rules.hpp>

namespace unvex::pc {

// Summed over the sequences of hidden pieces. Without weights, a sequence costs 1 if it fails and else nothing.
using Cost = std::uint64_t;

// What it costs to finish with each piece in hold, by what is left in the bag after the last hidden piece.
struct Weights {
    // What a failure weighs, and the most that a save may.
    static constexpr Cost failure = Cost{1} << 32;

    // By PieceSet::bits(). The row of the full bag is all zeros.
    std::array<PerPiece<Cost>, PieceSet::possible_sets> rows{};
};

inline constexpr unsigned least_see = 2;
inline constexpr unsigned most_see = Field::pieces_to_fill + 1;

// Throws InputError outside those bounds.
void require_queue_length(std::size_t pieces);

struct Query {
    Field field;
    // The held piece, the active piece, and the previews.
    std::vector<Piece> queue;
    // What the bag holds after the last preview.
    Bag bag;
    // Whether the two-line clear ends the game at no cost.
    bool two_line = false;
    const Weights* weights = nullptr;

    // The pieces that take part, one of which stays in hold, less those in sight. One is revealed after each move.
    [[nodiscard]] unsigned hidden() const {
        const unsigned taking_part = most_see - field.placed();
        return taking_part - std::min(taking_part, static_cast<unsigned>(queue.size()));
    }

    [[nodiscard]] std::uint32_t sequences() const { return bag.sequences(hidden()); }

    // The weights that apply once all is in sight and `left` is the bag. A bag that the last draw emptied has a row of
    // its own, although a full one follows.
    [[nodiscard]] const PerPiece<Cost>& weights_for(Bag left) const {
        return weights->rows[hidden() > 0 && left.size() == piece_count ? 0 : left.bits()];
    }
};

// A strategy, as a tree of the states that it passes through. Nodes refer to each other by index, and 0 is the root.
struct Tree {
    static constexpr std::uint32_t no_node = 0;

    struct Node {
        Cost cost = 0;
        // moves[first_move] on. No move: nothing can be gained. While pieces are hidden, one move. Else all to the end.
        std::uint32_t first_move = 0;
        std::uint32_t move_count = 0;
        // While pieces are hidden, the node after each piece of the bag is revealed.
        PerPiece<std::uint32_t> next{};

        [[nodiscard]] bool branches() const { return std::ranges::max(next) != no_node; }
    };

    Field start;
    std::vector<Node> nodes;
    std::vector<Move> moves;

    [[nodiscard]] std::span<const Move> moves_of(const Node& node) const {
        return std::span{moves}.subspan(node.first_move, node.move_count);
    }
};

}  // namespace unvex::pc
