#pragma once

// Renaming elements changes nothing, so a state is the elevator's floor and a count for each kind of element. A kind is
// the floor of the generator and the floor of the chip.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>

#include <unvex/elevator/rules.hpp>

namespace unvex::elevator {

template <unsigned Floors, typename Count>
struct Census {
    static constexpr unsigned floors = Floors;
    static constexpr unsigned side = Floors + 1;
    static constexpr std::size_t most = std::numeric_limits<Count>::max();

    // No element lacks both items, so that place holds the elevator's floor.
    std::array<Count, std::size_t{side} * side> counts{1};

    [[nodiscard]] Count& elevator() { return counts[0]; }
    [[nodiscard]] unsigned elevator() const { return counts[0]; }
    [[nodiscard]] Count& operator()(unsigned generator, unsigned chip) { return counts[generator * side + chip]; }
    [[nodiscard]] Count operator()(unsigned generator, unsigned chip) const { return counts[generator * side + chip]; }

    bool operator==(const Census& other) const { return std::memcmp(&counts, &other.counts, sizeof counts) == 0; }

    // Calls visit(generator's floor, chip's floor, count) for every kind.
    template <typename Visit>
    void for_each_kind(const Visit& visit) const {
        for (unsigned generator = 0; generator < side; ++generator) {
            for (unsigned chip = generator == nowhere ? 1 : 0; chip < side; ++chip) {
                visit(generator, chip, (*this)(generator, chip));
            }
        }
    }

    [[nodiscard]] unsigned generators_on(unsigned floor) const {
        unsigned sum = 0;
        for (unsigned chip = 0; chip < side; ++chip) sum += (*this)(floor, chip);
        return sum;
    }

    // Without their own generators.
    [[nodiscard]] unsigned chips_alone_on(unsigned floor) const {
        unsigned sum = 0;
        for (unsigned generator = 0; generator < side; ++generator) sum += (*this)(generator, floor);
        return sum - (*this)(floor, floor);
    }

    [[nodiscard]] unsigned items_on(unsigned floor) const {
        return generators_on(floor) + chips_alone_on(floor) + (*this)(floor, floor);
    }

    [[nodiscard]] bool is_safe() const {
        bool is_safe = true;
        for (unsigned floor = 1; floor < side; ++floor) {
            is_safe &= generators_on(floor) == 0 || chips_alone_on(floor) == 0;
        }
        return is_safe;
    }
};

// For the usual building, with few elements and with any number.
using SmallCensus = Census<usual_floors, std::uint8_t>;
using LargeCensus = Census<usual_floors, std::uint32_t>;

// The elements must fit it.
template <typename Of>
[[nodiscard]] Of census_of(const Puzzle& puzzle, Part part) {
    Of census;
    for (const Element& element : puzzle.elements) ++census(element.generator, element.chip);
    if (part == Part::two) census(1, 1) += extra_pairs;
    return census;
}

}  // namespace unvex::elevator
