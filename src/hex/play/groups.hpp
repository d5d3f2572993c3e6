#pragma once

// Positions in one row, grouped by what has been spelled on the way to them.

#include <algorithm>
#include <utility>
#include <vector>

#include <unvex/hex/play/routes.hpp>

namespace unvex::hex {

struct Spelling {
    // Those of the wanted phrases that have earned their bonus.
    PhraseSet used = 0;
    int value = 0;
    Lexicon::Stem stem = Lexicon::no_stem;

    // With no more bonuses spent, an equal value is as good. Otherwise it is a guess, so it needs the margin.
    [[nodiscard]] bool beats(const Spelling& other, int margin) const {
        return value >= other.value + ((used & ~other.used) == 0 ? 0 : margin);
    }
};

template <typename Row>
class Groups {
public:
    struct Group {
        Plane<Row> positions;
        Spelling spelling;
        Route route = no_route;
        std::uint32_t next_with_stem = none;
    };

    explicit Groups(const Lexicon& lexicon) : first_with_stem_(lexicon.stems(), none) {}

    [[nodiscard]] std::span<const Group> all() const { return groups_; }

    void clear() {
        for (const Group& group : groups_) first_with_stem_[group.spelling.stem] = none;
        groups_.clear();
    }

    Group& operator[](const Spelling& spelling) {
        std::uint32_t& first = first_with_stem_[spelling.stem];
        for (std::uint32_t index = first; index != none; index = groups_[index].next_with_stem) {
            Group& group = groups_[index];
            if (group.spelling.value == spelling.value && group.spelling.used == spelling.used) return group;
        }
        groups_.push_back({{}, spelling, no_route, first});
        first = static_cast<std::uint32_t>(groups_.size() - 1);
        return groups_.back();
    }

    // Leaves each position only in the groups that no other with the same stem beats. Add none after this.
    void settle(int margin) {
        for (const Group& group : groups_) {
            for (std::uint32_t index = std::exchange(first_with_stem_[group.spelling.stem], none); index != none;) {
                settle_with_later(groups_[index], margin);
                index = groups_[index].next_with_stem;
            }
        }
        std::erase_if(groups_, [](const Group& group) { return !group.positions; });
    }

private:
    static constexpr std::uint32_t none = ~0U;

    void settle_with_later(Group& group, int margin) {
        for (std::uint32_t index = group.next_with_stem; index != none; index = groups_[index].next_with_stem) {
            Group& other = groups_[index];
            if (other.spelling.beats(group.spelling, margin)) {
                group.positions &= ~other.positions;
            } else if (group.spelling.beats(other.spelling, margin)) {
                other.positions &= ~group.positions;
            }
        }
    }

    std::vector<Group> groups_;
    std::vector<std::uint32_t> first_with_stem_;
};

}  // namespace unvex::hex
