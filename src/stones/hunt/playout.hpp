#pragma once

// Looks far ahead at little cost: puts each coming number on some cell that waits for it, and skips a number that has
// none, as if a later one would bridge the gap. Unlike a count of waiting cells, this sees the sums that later numbers
// make and spoil.

#include <algorithm>
#include <span>
#include <vector>

#include <unvex/stones/field.hpp>

namespace unvex::stones {

class Playout {
public:
    // Beyond this many numbers, next to none finds a cell.
    static constexpr unsigned longest = 100;

    // Calls visit(number, whether it found a cell) for each number after the field's, up to `last`, whose sum the field
    // must track. The field does not change. `salt` picks among the cells that wait for one number; with 0, it is the
    // first that is found.
    template <typename Visit>
    void run(Field& field, unsigned last, unsigned salt, const Visit& visit) {
        first_ = field.score() + 1;
        beyond_ = std::clamp(last + 1, first_, first_ + longest);
        lists_.fill(0);
        entry_count_ = 1;
        unsigned placed = 0;
        for (unsigned number = first_; number < beyond_; ++number) {
            const Field::Spot spot = cell_for(number, salt, field);
            visit(number, spot != nowhere);
            if (spot != nowhere) put(spots_[placed++] = spot, number, field);
        }
        for (const Field::Spot spot : std::span{spots_}.first(placed)) {
            for (const Field::Spot middle : {spot - Field::width, spot, spot + Field::width}) {
                std::fill_n(&added_[middle - 1], 3, 0);
            }
        }
    }

private:
    static constexpr Field::Spot nowhere = 0;

    struct Entry {
        Field::Spot spot;
        unsigned next;
    };

    [[nodiscard]] Field::Spot cell_for(unsigned number, unsigned salt, Field& field) const {
        Field::Spot found = nowhere;
        const auto offer = [&](Field::Spot spot) {
            const bool is_better = found == nowhere || spot * salt < found * salt;
            found = is_better && field.sum_at(spot) + added_[spot] == number ? spot : found;
        };
        if (field.waiting()[number] > 0) field.for_each_waiting(number, offer);
        for (unsigned entry = lists_[number - first_]; entry != 0; entry = entries_[entry].next) {
            offer(entries_[entry].spot);
        }
        // A line that runs off one side comes in at the other, which does no harm to a guess.
        return found > Field::width && found + Field::width + 1 < added_.size() ? found : nowhere;
    }

    void put(Field::Spot spot, unsigned number, const Field& field) {
        added_[spot] += beyond_;
#pragma GCC unroll 8
        for (const Field::Spot step : Field::steps) {
            const unsigned sum = std::min(field.sum_at(spot + step) + (added_[spot + step] += number), beyond_);
            entries_[entry_count_] = {spot + step, lists_[sum - first_]};
            lists_[sum - first_] = entry_count_++;
        }
    }

    unsigned first_ = 0;
    unsigned beyond_ = 0;
    // What the playout has added to each cell's sum. It is all 0 between runs.
    std::vector<unsigned> added_ = std::vector<unsigned>(std::size_t{Field::width} * Field::width);
    // As in a field, the cells that have come to each sum, here from `first_` on.
    std::array<unsigned, longest + 1> lists_{};
    std::array<Entry, Field::steps.size() * longest + 1> entries_{};
    unsigned entry_count_ = 0;
    std::array<Field::Spot, longest> spots_{};
};

}  // namespace unvex::stones
