#include <unvex/hex/play/shortlist.hpp>

#include <limits>

namespace unvex::hex {

void Shortlist::reset(std::size_t length) {
    candidates_.clear();
    length_ = length;
    bar_ = std::numeric_limits<float>::lowest();
}

// Keys are hashes already, so their low bits are the slots of an open table.
void Shortlist::drop_repeats() {
    constexpr std::uint32_t free_slot = ~0U;
    slots_.assign(std::bit_ceil(3 * candidates_.size()), free_slot);
    std::uint32_t kept = 0;
    for (const Candidate& candidate : candidates_) {
        std::size_t slot = candidate.key & (slots_.size() - 1);
        while (slots_[slot] != free_slot && candidates_[slots_[slot]].key != candidate.key) {
            slot = (slot + 1) & (slots_.size() - 1);
        }
        if (slots_[slot] == free_slot) {
            slots_[slot] = kept;
            candidates_[kept++] = candidate;
        } else if (candidate.rank > candidates_[slots_[slot]].rank) {
            candidates_[slots_[slot]] = candidate;
        }
    }
    candidates_.resize(kept);
}

// A selection mispredicts every other branch. Counting the ranks above a guess does not, so it bisects for the bar.
std::span<Candidate> Shortlist::cut_to(std::size_t length) {
    drop_repeats();
    if (candidates_.size() <= length) return candidates_;
    ranks_.resize(candidates_.size());
    std::ranges::transform(candidates_, ranks_.begin(), &Candidate::rank);
    auto [low, high] = std::ranges::minmax(ranks_);
    std::size_t above_high = 0;
    for (int halvings = 0; halvings < 16 && above_high < length - length / 16; ++halvings) {
        const float middle = (low + high) / 2;
        unsigned above = 0;
        for (const float rank : ranks_) above += rank > middle ? 1 : 0;
        (above > length ? low : high) = middle;
        above_high = above > length ? above_high : above;
    }
    // Where many ranks are equal, the first of them fill the list.
    std::size_t ties = above_high < length - length / 16 ? length - above_high : 0;
    std::size_t kept = 0;
    for (const Candidate& candidate : candidates_) {
        const bool is_tie = ties > 0 && candidate.rank <= high && candidate.rank >= low;
        const bool stays = candidate.rank > high || is_tie;
        ties -= is_tie ? 1 : 0;
        candidates_[kept] = candidate;
        kept += stays ? 1 : 0;
    }
    candidates_.resize(kept);
    bar_ = high;
    return candidates_;
}

}  // namespace unvex::hex
