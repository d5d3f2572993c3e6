#include <unvex/pc/table/arrange.hpp>

#include <algorithm>
#include <numeric>

namespace unvex::pc {
namespace {

// Bit s is set if a class can be built with exactly the kinds of pieces in PieceSet{s}.
using Recipes = __uint128_t;

Recipes sets_containing(Piece piece) {
    Recipes sets = 0;
    for (unsigned set = 0; set < PieceSet::possible_sets; ++set) sets |= Recipes{PieceSet{set}.contains(piece)} << set;
    return sets;
}

std::vector<Recipes> next_recipes(const std::vector<Recipes>& recipes, const TargetLists<ClassId>& moves,
                                  std::size_t next_classes) {
    PerPiece<Recipes> containing{};
    std::ranges::transform(all_pieces, containing.begin(), sets_containing);
    std::vector<Recipes> next(next_classes);
    for (std::size_t source = 0; source < recipes.size(); ++source) {
        for (const Piece piece : all_pieces) {
            const Recipes had_it = recipes[source] & containing[id(piece)];
            const Recipes with_piece = had_it | (recipes[source] ^ had_it) << PieceSet{piece}.bits();
            for (const ClassId target : moves.of(source, piece)) next[target] |= with_piece;
        }
    }
    return next;
}

// Sorts by recipes. The 7-bag seldom repeats a piece, so recipes with more kinds of pieces count for more.
void order_by_recipes(const std::vector<Recipes>& recipes, unsigned layer, Arrangement& arrangement) {
    std::vector<unsigned> sets;
    for (unsigned kinds = layer; kinds > 0; --kinds) {
        for (unsigned set = 0; set < PieceSet::possible_sets; ++set) {
            if (PieceSet{set}.size() == kinds && sets.size() < 64) sets.push_back(set);
        }
    }
    std::vector<std::pair<std::uint64_t, ClassId>> keys;
    for (ClassId old_number = 0; old_number < recipes.size(); ++old_number) {
        // The rank in a Gray code, in which neighbours differ least.
        std::uint64_t key = 0;
        for (const unsigned set : sets) {
            key = key << 1 | ((key ^ static_cast<std::uint64_t>(recipes[old_number] >> set)) & 1U);
        }
        keys.emplace_back(key, old_number);
    }
    std::ranges::sort(keys);
    arrangement.new_numbers.resize(keys.size());
    for (const auto& [key, old_number] : keys) {
        arrangement.new_numbers[old_number] = static_cast<ClassId>(arrangement.old_numbers.size());
        arrangement.old_numbers.push_back(old_number);
    }
}

// The chance that random pieces can be played to the end, if the moves of a piece fail independently.
std::vector<float> promise_of(const TargetLists<ClassId>& moves, const std::vector<float>& next_promise) {
    std::vector<float> promise(moves.sources());
    for (std::size_t source = 0; source < promise.size(); ++source) {
        for (const Piece piece : all_pieces) {
            float chance = 0;
            for (const ClassId target : moves.of(source, piece)) chance += (1 - chance) * next_promise[target];
            promise[source] += chance / piece_count;
        }
    }
    return promise;
}

}  // namespace

PerLayer<Arrangement> arrange(const ClassGraph& graph, Workers& workers) {
    PerLayer<std::vector<Recipes>> recipes;
    PerLayer<Arrangement> layers;
    recipes.front().assign(graph.moves.front().sources(), 1);
    layers.back().promise = {1};
    for (unsigned layer = 1; layer < layer_count; ++layer) {
        const unsigned from_the_end = Field::pieces_to_fill - layer;
        workers.for_each(2, [&](std::size_t task, unsigned) {
            if (task == 0) {
                recipes[layer] = next_recipes(recipes[layer - 1], graph.moves[layer - 1], graph.moves[layer].sources());
            } else {
                layers[from_the_end].promise = promise_of(graph.moves[from_the_end], layers[from_the_end + 1].promise);
            }
        });
    }
    workers.for_each(layer_count, [&](std::size_t layer, unsigned) {
        order_by_recipes(recipes[layer], static_cast<unsigned>(layer), layers[layer]);
    });
    return layers;
}

}  // namespace unvex::pc
