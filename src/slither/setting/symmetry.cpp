#include <unvex/slither/setting/symmetry.hpp>

#include <algorithm>

#include <unvex/core/errors.hpp>

namespace unvex::slither {
namespace {

Orbit images_of(unsigned cell, Size size, Symmetry symmetry) {
    const unsigned row = cell / size.cols;
    const unsigned col = cell % size.cols;
    const unsigned far_row = size.rows - 1 - row;
    const unsigned far_col = size.cols - 1 - col;
    switch (symmetry) {
        case Symmetry::half_turn: return {cell, size.cell(far_row, far_col)};
        case Symmetry::quarter_turn:
            return {cell, size.cell(col, far_row), size.cell(far_row, far_col), size.cell(far_col, row)};
        case Symmetry::mirror: return {cell, size.cell(row, far_col)};
        case Symmetry::two_mirrors:
            return {cell, size.cell(row, far_col), size.cell(far_row, col), size.cell(far_row, far_col)};
        case Symmetry::diagonal: return {cell, col * size.cols + row};
        case Symmetry::none: break;
    }
    return {cell};
}

}  // namespace

std::vector<Orbit> orbits_of(Size size, Symmetry symmetry) {
    if ((symmetry == Symmetry::quarter_turn || symmetry == Symmetry::diagonal) && size.rows != size.cols) {
        throw InputError{"this symmetry needs a square board"};
    }
    std::vector<Orbit> orbits;
    for (unsigned cell = 0; cell < size.cells(); ++cell) {
        Orbit orbit = images_of(cell, size, symmetry);
        std::ranges::sort(orbit);
        orbit.erase(std::ranges::unique(orbit).begin(), orbit.end());
        if (orbit.front() == cell) orbits.push_back(std::move(orbit));
    }
    return orbits;
}

}  // namespace unvex::slither
