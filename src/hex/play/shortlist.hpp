#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <unvex/hex/play/groups.hpp>

namespace unvex::hex {

// A lock that may join the beam.
struct Candidate {
    // Of the board and all else that tells it from another.
    std::uint64_t key;
    PhraseSet used;
    float rank;
    // Without bonuses, and without the lock's own move score.
    float score;
    // What its rank has beyond its score, its bonuses and its board: for good, and for the phrase that it is in.
    float bias;
    float credit;
    std::uint32_t parent;
    Lock lock;
    Lexicon::Stem stem;
};

// Keeps the candidates of highest rank, one for each key.
class Shortlist {
public:
    void reset(std::size_t length);

    // A candidate needs a higher rank than this.
    [[nodiscard]] float bar() const { return bar_; }

    void add(const Candidate& candidate) {
        candidates_.push_back(candidate);
        if (candidates_.size() >= 2 * length_) cut_to(length_);
    }

    // To that length or a little less, in no order.
    std::span<Candidate> cut_to(std::size_t length);

private:
    void drop_repeats();

    std::vector<Candidate> candidates_;
    std::vector<std::uint32_t> slots_;
    std::vector<float> ranks_;
    std::size_t length_ = 0;
    float bar_ = 0;
};

}  // namespace unvex::hex
