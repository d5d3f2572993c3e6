#include <unvex/pc/solver/groups.hpp>

#include <algorithm>

namespace unvex::pc {
namespace {

std::size_t find_or_add(std::vector<Group>& groups, Piece hold, Bag bag) {
    const std::size_t found = find_group(groups, hold, bag);
    if (found == groups.size()) groups.push_back({.hold = hold, .bag = bag, .turns = {}, .words = {}});
    return found;
}

}  // namespace

std::size_t find_group(const std::vector<Group>& groups, Piece hold, Bag bag) {
    const auto found =
        std::ranges::find_if(groups, [&](const Group& group) { return group.hold == hold && group.bag == bag; });
    return static_cast<std::size_t>(found - groups.begin());
}

std::vector<std::size_t> Group::children() const {
    std::vector<std::size_t> all;
    for (const Turn& turn : turns) {
        for (const std::size_t child : {turn.after_placing_hold, turn.after_placing_active}) {
            if (std::ranges::find(all, child) == all.end()) all.push_back(child);
        }
    }
    return all;
}

GroupLayers plan_groups(const Game& game) {
    GroupLayers groups;
    const Position start = game.start();
    find_or_add(groups[start.layer()], start.hold(), start.bag());
    for (unsigned layer = start.layer(); layer < leaf_layer(game); ++layer) {
        std::vector<Group>& next = groups[layer + 1];
        const bool hidden = layer + 1 >= game.first_hidden_slot();
        for (Group& group : groups[layer]) {
            for (const Piece active : hidden ? PieceSet{group.bag} : PieceSet{start.queue()[layer + 1]}) {
                const Bag bag = hidden ? group.bag.after_drawing(active) : group.bag;
                group.turns.push_back({active, find_or_add(next, group.hold, bag), find_or_add(next, active, bag)});
            }
            for (const std::size_t child : group.children()) ++next[child].parents;
        }
    }
    return groups;
}

}  // namespace unvex::pc
