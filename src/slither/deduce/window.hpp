#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include <unvex/slither/lattice.hpp>

namespace unvex::slither {

// The places within some cells of a node.
class Window {
public:
    Window(Place centre, unsigned reach, const Lattice& lattice) : width_{lattice.width()} {
        const unsigned radius = 2 * reach;
        const unsigned row = centre / width_;
        const unsigned col = centre % width_;
        const unsigned first_row = std::max(row, radius) - radius;
        const unsigned first_col = std::max(col, radius) - radius;
        first_ = first_row * width_ + first_col;
        places_ = std::min((row + radius + 1) * width_, lattice.places()) - first_;
        cols_ = std::min(col + radius + 1, width_) - first_col;
    }

    bool operator()(Place place) const { return place - first_ < places_ && (place - first_) % width_ < cols_; }

    template <typename Visit>
    void for_each_row(const Visit& visit) const {
        for (Place start = first_; start < first_ + places_; start += width_) visit(start, cols_);
    }

    void set_in(std::span<std::uint8_t> flags) const {
        for_each_row([&](Place start, unsigned count) { std::ranges::fill(flags.subspan(start, count), 1); });
    }

private:
    unsigned width_;
    Place first_;
    unsigned places_;
    unsigned cols_;
};

}  // namespace unvex::slither
