#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include <unvex/search/space.hpp>

namespace unvex::search {

// The states that A* has yet to expand, by the least cost that a path through them could have. Of equals, those with
// the lowest bound go first, which dives for the goal once the bound is exact.
class OpenList {
public:
    struct Entry {
        std::uint32_t number;
        // When it was queued. If a cheaper way has been found since, the entry is stale.
        Cost cost;
    };

    // The meter must outlive it.
    explicit OpenList(Meter& meter) : meter_{meter} {}

    void push(Entry entry, Cost bound) {
        const std::uint64_t estimate = std::uint64_t{entry.cost} + bound;
        Level* level = recent_[estimate % recent_.size()];
        if (level == nullptr || level->estimate != estimate) level = &level_for(estimate);
        const std::size_t place = std::min(bound, most_stacks - 1);
        if (place >= level->stacks.size() || level->stacks[place].size() == level->stacks[place].capacity()) {
            make_room(*level, place);
        }
        level->stacks[place].push_back(entry);
        level->first_in_use = std::min(level->first_in_use, place);
    }

    // Replaces `batch` with some entries of the least estimate, or with none if the list is empty.
    void pop(std::size_t most, std::vector<Entry>& batch);

private:
    // Higher bounds share the last, which changes only the order among equals.
    static constexpr Cost most_stacks = 1024;

    struct Level {
        std::uint64_t estimate = 0;
        // By the bound.
        std::vector<std::vector<Entry>> stacks;
        std::size_t first_in_use = most_stacks;
        std::size_t bytes = 0;
    };

    Level& level_for(std::uint64_t estimate);
    void make_room(Level& level, std::size_t place);

    Meter& meter_;
    std::map<std::uint64_t, Level> levels_;
    std::array<Level*, 16> recent_{};
};

}  // namespace unvex::search
