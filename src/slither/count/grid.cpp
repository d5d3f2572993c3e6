#include <unvex/slither/count/grid.hpp>

#include <algorithm>
#include <cmath>

namespace unvex::slither {

Grid::Grid(const Deducer& deducer) : Grid{deducer, false, false} {
    double least = estimated_cost();
    for (const auto& [transposed, upwards] : {std::pair{false, true}, {true, false}, {true, true}}) {
        Grid other{deducer, transposed, upwards};
        if (const double cost = other.estimated_cost(); cost < least) {
            least = cost;
            *this = std::move(other);
        }
    }
}

Grid::Grid(const Deducer& deducer, bool transposed, bool upwards)
    : size_{deducer.lattice().size()}, transposed_{transposed}, upwards_{upwards} {
    if (transposed) std::swap(size_.rows, size_.cols);
    const Lattice& lattice = deducer.lattice();
    for (unsigned row = 0; row <= size_.rows; ++row) {
        for (unsigned col = 0; col <= size_.cols; ++col) {
            const unsigned along = upwards ? size_.rows - row : row;
            points_.push_back(
                turned(deducer.patterns_at(transposed ? lattice.point(col, along) : lattice.point(along, col))));
            if (row == size_.rows || col == size_.cols) continue;
            const Place cell = lattice.cell(original_cell(row, col));
            cells_.push_back(deducer.clue_at(cell) == no_clue ? any_pattern : turned(deducer.patterns_at(cell)));
        }
    }
}

unsigned Grid::original_cell(unsigned row, unsigned col) const {
    const unsigned along = upwards_ ? size_.rows - 1 - row : row;
    return transposed_ ? col * size_.rows + along : size_.cell(along, col);
}

Patterns Grid::turned(Patterns patterns) const {
    std::array<unsigned, 4> original{top, right, bottom, left};
    if (transposed_) std::ranges::reverse(original);
    if (upwards_) std::swap(original[top], original[bottom]);
    return patterns_where([&](unsigned pattern) {
        unsigned before = 0;
        for (unsigned side = 0; side < 4; ++side) before |= (pattern >> side & 1) << original[side];
        return (patterns >> before & 1) != 0;
    });
}

// The logarithm of a guess at the states of all rows together. The factors steer effort only.
double Grid::estimated_cost() const {
    constexpr double open_edge = 1.0;
    constexpr double open_two = 0.4;
    constexpr double open_one_or_three = -0.1;
    // The first rows have not had room to reach most states.
    constexpr std::array head_start{-3.0, -1.0, -0.3};
    double total = 0;
    for (unsigned row = 0; row < size_.rows; ++row) {
        double states = row < head_start.size() ? head_start[row] : 0;
        for (unsigned col = 0; col <= size_.cols; ++col) {
            if (mark_in(point(row, col), bottom) == Mark::unknown) states += open_edge;
            if (cell(row, col) == any_pattern || mark_in(cell(row, col), bottom) != Mark::unknown) continue;
            states += (cell(row, col) & with_clue[2]) != 0 ? open_two : open_one_or_three;
        }
        total = std::max(total, states) + std::log1p(std::exp(-std::abs(total - states)));
    }
    return total;
}

}  // namespace unvex::slither
