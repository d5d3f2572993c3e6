#pragma once

// A state of a sweep is a class, a held piece and the bag before the active piece is drawn. The previews are no part of
// it: they index its row of values. States that differ only in class form a group.

#include <span>
#include <vector>

#include <unvex/pc/solver/class_set.hpp>
#include <unvex/pc/solver/position.hpp>

namespace unvex::pc {

struct Group {
    // Where the moves lead when one piece is the active one, as groups of the next layer.
    struct Turn {
        Piece active;
        std::size_t after_placing_active;
        std::size_t after_placing_hold;
    };

    Piece hold;
    Bag bag;
    std::vector<Turn> turns;
    // How many groups have a turn that leads here.
    unsigned parents = 0;
    // Its classes. One more word follows, which has no members.
    std::span<ClassWord> words;
    std::size_t size = 0;

    // The groups of the next layer that the turns lead to, each once.
    [[nodiscard]] std::vector<std::size_t> children() const;
};

using GroupLayers = PerLayer<std::vector<Group>>;

// The number of the group, or groups.size().
[[nodiscard]] std::size_t find_group(const std::vector<Group>& groups, Piece hold, Bag bag);

// The layer whose values come from the table's endings. It needs every piece in sight.
[[nodiscard]] inline unsigned leaf_layer(const Game& game) {
    return std::max(first_endings_layer, game.open_layer() + 1);
}

// The groups from the start to the leaf layer, without their classes.
[[nodiscard]] GroupLayers plan_groups(const Game& game);

}  // namespace unvex::pc
