#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include <unvex/search/space.hpp>

namespace unvex::search {

// The states that A* has yet to expand, by the least cost that a path through them could have. Of equals, those with
// the lowest guess at their distance go first, which dives for the goal once the bound is exact.
class OpenList {
public:
    struct Entry {
        std::uint32_t number;
        // When it was queued. If a cheaper way has been found since, the entry is stale.
        Cost cost;
    };

    // The meter must outlive it.
    explicit OpenList(Meter& meter) : meter_{meter} {}

    void push(Entry entry, Cost bound, Cost guess) {
        const std::uint64_t estimate = std::uint64_t{entry.cost} + bound;
        Level* level = recent_[estimate % recent_.size()];
        if (level == nullptr || level->estimate != estimate) level = &level_for(estimate);
        // Neighbouring states have neighbouring guesses, and mostly no guess between is missing.
        std::size_t place = level->place_of_last + guess - level->last_guess;
        if (place >= level->stacks.size() || !level->stacks[place].has_room_for(guess)) {
            place = place_for(guess, *level);
        }
        level->stacks[place].entries.push_back(entry);
        level->place_of_last = place;
        level->last_guess = guess;
        level->first_in_use = std::min(level->first_in_use, place);
    }

    // Replaces `batch` with some entries of the least estimate, or with none if the list is empty.
    void pop(std::size_t most, std::vector<Entry>& batch);

private:
    // Further guesses share a stack, which changes only the order among equals.
    static constexpr std::size_t most_stacks = 1024;

    struct Stack {
        Cost guess;
        std::vector<Entry> entries;

        [[nodiscard]] bool has_room_for(Cost own) const { return guess == own && entries.size() < entries.capacity(); }
    };

    struct Level {
        std::uint64_t estimate = 0;
        // By ascending guess.
        std::vector<Stack> stacks;
        std::size_t first_in_use = most_stacks;
        std::size_t place_of_last = 0;
        Cost last_guess = 0;
        std::size_t bytes = 0;
    };

    Level& level_for(std::uint64_t estimate);
    void take(std::size_t bytes, Level& level);

    // Of a stack with room.
    std::size_t place_for(Cost guess, Level& level);

    Meter& meter_;
    std::map<std::uint64_t, Level> levels_;
    std::array<Level*, 16> recent_{};
};

}  // namespace unvex::search
