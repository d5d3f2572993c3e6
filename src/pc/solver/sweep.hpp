#pragma once

// Counts the wins of every reachable state, visiting each once for all hidden sequences together. Nothing is pruned.
//
// A depth-first search must exhaust all that lies below a move to refute it, and does so again for each order of moves
// and each sequence. A sweep costs the same whatever the answer is, and the same as a few such refutations.

#include <memory>
#include <vector>

#include <unvex/pc/solver/evaluator.hpp>
#include <unvex/pc/solver/reach.hpp>

namespace unvex::pc {

// Keeps its memory from one run to the next.
class Sweep {
public:
    // The rows of a layer are dropped as soon as the layer above has used them, except in the first layer after the
    // start and in as many more as fit in `kept_bytes`.
    void run(const Game& game, Breadth breadth, const Table& table, std::size_t kept_bytes, Workers& workers);

    // Forgets the last run.
    void clear() { last_kept_layer_ = 0; }

    [[nodiscard]] bool knows(unsigned layer) const { return layer <= last_kept_layer_; }

    // For a position just after a move, in a layer that is known: the sequences that it wins. Beyond the open layer
    // the position must be as it was before the last piece was drawn, and the result has a bit for each that wins.
    [[nodiscard]] std::uint32_t wins_of(const Game& game, Position position);

private:
    struct Storage {
        std::span<std::byte> index;
        std::span<std::byte> rows;
    };

    struct Place {
        std::uint64_t key;
        const GroupRows* rows;
        std::size_t lane;
    };

    void evaluate(unsigned layer, std::size_t group, const Game& game, const Table& table, Workers& workers);
    void make_rows(unsigned layer, std::size_t group, const Game& game, const Table& table, Workers& workers);

    Arena arena_;
    std::vector<std::unique_ptr<Evaluator>> evaluators_;
    GroupLayers groups_;
    PerLayer<std::vector<GroupRows>> rows_;
    PerLayer<std::vector<Storage>> storage_;
    PerLayer<RowShape> shapes_{};
    PerLayer<PerPiece<Place>> last_places_{};
    unsigned last_kept_layer_ = 0;
};

}  // namespace unvex::pc
