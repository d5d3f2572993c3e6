#pragma once

#include <vector>

namespace unvex::slither {

// Disjoint sets in which each member is known to be the same as its set's leader, or the opposite.
class ParitySets {
public:
    struct Standing {
        unsigned leader;
        bool opposite;
    };

    explicit ParitySets(unsigned members = 0) { reset(members); }

    void reset(unsigned members) {
        links_.resize(members);
        for (unsigned member = 0; member < members; ++member) links_[member] = 2 * member;
    }

    [[nodiscard]] bool empty() const { return links_.empty(); }

    [[nodiscard]] Standing find(unsigned member) {
        unsigned opposite = 0;
        while (links_[member] / 2 != member) {
            links_[member] = links_[links_[member] / 2] ^ (links_[member] & 1);
            opposite ^= links_[member] & 1;
            member = links_[member] / 2;
        }
        return {member, opposite != 0};
    }

    // Puts the set that `follower` leads under another leader.
    void attach(unsigned follower, unsigned leader, bool opposite = false) {
        links_[follower] = 2 * leader + (opposite ? 1 : 0);
    }

private:
    // Twice the parent, plus 1 if the member is its opposite.
    std::vector<unsigned> links_;
};

}  // namespace unvex::slither
