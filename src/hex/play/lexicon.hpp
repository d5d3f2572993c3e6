#pragma once

// The phrases as the player sees them: a tree of their beginnings, and what each is worth.

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <unvex/hex/rules.hpp>

namespace unvex::hex {

// A bit for each phrase of a lexicon.
using PhraseSet = std::uint64_t;

template <typename Visit>
void for_each_phrase(PhraseSet set, const Visit& visit) {
    for (; set != 0; set &= set - 1) visit(static_cast<std::size_t>(std::countr_zero(set)));
}

class Lexicon {
public:
    // With more phrases than this, it keeps those that need the fewest descents.
    static constexpr std::size_t capacity = 64;

    // The beginning of a phrase, or the whole of one.
    using Stem = std::uint16_t;
    static constexpr Stem no_stem = 0;

    // One more letter.
    struct Branch {
        PhraseSet leads_to;
        Stem stem;
        Command command;
    };

    struct Entry {
        // In the list that was given.
        std::size_t index;
        int points;
        int descents;
        float effort;
    };

    // The phrases must outlive it.
    explicit Lexicon(const Phrases& phrases);

    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] std::size_t stems() const { return nodes_.size(); }
    [[nodiscard]] std::string_view text_of(Stem stem) const { return nodes_[stem].text; }
    [[nodiscard]] std::span<const Branch> branches_of(Stem stem) const { return nodes_[stem].branches; }

    // The phrases that the stem ends with, and their points without the bonus.
    [[nodiscard]] PhraseSet completed_by(Stem stem) const { return nodes_[stem].completed; }
    [[nodiscard]] int points_of(Stem stem) const { return nodes_[stem].points; }

    // The phrases that the stem can grow into.
    [[nodiscard]] PhraseSet ahead_of(Stem stem) const { return nodes_[stem].ahead; }

    // The share that the stem has earned of the best of some phrases, each worth its points and `extra`.
    [[nodiscard]] float credit_for(Stem stem, PhraseSet phrases, float extra) const;

    // The phrases that earn a unit of this period the most for each descent.
    [[nodiscard]] PhraseSet fillers(unsigned period, std::size_t count) const {
        return fillers_[period][std::min(count, entries_.size())];
    }

    // Leaves out those with a turn if no unit can turn, since the turn would repeat a position.
    [[nodiscard]] PhraseSet possible(bool some_unit_turns) const { return some_unit_turns ? all_ : without_turns_; }

private:
    struct Node {
        std::string_view text;
        std::vector<Branch> branches{};
        PhraseSet leads_to = 0;
        PhraseSet ahead = 0;
        PhraseSet completed = 0;
        int points = 0;
        float effort_before = 0;
    };

    void grow_tree(const Phrases& phrases);
    void add_branch(Node& node, Stem stem);
    void finish_node(Node& node, std::span<const std::vector<Stem>> stems_of);
    void rank_fillers(const Phrases& phrases);

    std::vector<Entry> entries_;
    std::vector<Node> nodes_;
    // By the period, and by how many.
    std::array<std::vector<PhraseSet>, 7> fillers_;
    PhraseSet all_ = 0;
    PhraseSet without_turns_ = 0;
};

}  // namespace unvex::hex
