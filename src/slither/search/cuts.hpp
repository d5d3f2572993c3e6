#pragma once

#include <span>
#include <vector>

#include <unvex/slither/parity_sets.hpp>
#include <unvex/slither/search/assignment.hpp>

namespace unvex::slither {

// Finds a fence of crosses between two lines.
//
// Sound: a loop is connected, so it crosses every fence that has a line on each side. This
// rules out at once all the ways to draw loops on the two sides.
class Cuts {
public:
    // Variables whose present values cannot all hold, if there is such a fence: the one that stood earliest.
    [[nodiscard]] bool find(const Assignment& assignment);
    [[nodiscard]] std::span<const Place> conflict() const { return conflict_; }

    // The points that the last call went through, not counting those of a fence that it found.
    [[nodiscard]] std::size_t effort() const { return flood_.size(); }

private:
    static constexpr unsigned never = ~0U;

    // The earliest line of a region.
    struct Visit {
        unsigned time = never;
        Place line = 0;
    };

    [[nodiscard]] unsigned region_of(Place point) { return regions_.find(point / 2).leader; }
    [[nodiscard]] bool lines_are_connected(const Assignment& assignment);
    void merge(unsigned one, unsigned other);

    std::vector<Place> flood_;
    std::vector<std::uint8_t> flooded_;
    ParitySets regions_;
    std::vector<Visit> visits_;
    std::vector<Place> conflict_;
};

}  // namespace unvex::slither
