#pragma once

// The solvers keep cells, edges and points in one array, laid out as they are drawn, so that a neighbour is always at a
// fixed offset. A ring of outside cells (m) spares them every test for the border. One cell (C) takes:
//
//     m e m e m
//     e P E P e
//     m E C E m      P: point, E: edge, e: an edge that is never a line
//     e P E P e
//     m e m e m
//
// Cells and points are nodes: each has an edge on all four sides, and a node of the other kind at each corner.

#include <array>

#include <unvex/slither/rules.hpp>

namespace unvex::slither {

// An index into the array. Offsets backwards wrap around.
using Place = unsigned;

class Lattice {
public:
    explicit Lattice(Size size) : size_{size}, width_{2 * size.cols + 3} {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] unsigned width() const { return width_; }
    [[nodiscard]] unsigned places() const { return (2 * size_.rows + 3 + 2 * spare_rows) * width_; }

    [[nodiscard]] Place cell(unsigned row, unsigned col) const {
        return (spare_rows + 2 * row + 2) * width_ + 2 * col + 2;
    }
    [[nodiscard]] Place cell(unsigned number) const { return cell(number / size_.cols, number % size_.cols); }

    // The top left corner of a cell.
    [[nodiscard]] Place point(unsigned row, unsigned col) const { return cell(row, col) - width_ - 1; }

    // Of the cell that is at this place, or that has it as its top, its left or its top left corner.
    [[nodiscard]] unsigned row_of(Place place) const { return (place / width_ - spare_rows - 1) / 2; }
    [[nodiscard]] unsigned col_of(Place place) const { return (place % width_ - 1) / 2; }

    // The width is odd, so edges and nodes alternate.
    [[nodiscard]] static bool is_edge(Place place) { return place % 2 != 0; }

    // Whether a place lies on a horizontal line of the grid: a point, or a horizontal edge.
    [[nodiscard]] bool on_grid_row(Place place) const { return place / width_ % 2 != 0; }

    // Clockwise from the top.
    [[nodiscard]] std::array<Place, 4> sides(Place node) const {
        return {node - width_, node + 1, node + width_, node - 1};
    }

    // Clockwise from the top right, so that corner k lies between sides k and k + 1.
    [[nodiscard]] std::array<Place, 4> corners(Place node) const {
        return {node - width_ + 1, node + width_ + 1, node + width_ - 1, node - width_ - 1};
    }

    // The node on the far side of an edge.
    [[nodiscard]] static Place across(Place node, Place edge) { return 2 * edge - node; }

    // The number that `Size` gives to the edge at this place.
    [[nodiscard]] unsigned edge_number(Place edge) const {
        return on_grid_row(edge) ? size_.top_of(row_of(edge), col_of(edge)) : size_.left_of(row_of(edge), col_of(edge));
    }

    // Calls visit(place, number) in the order of the numbers.
    template <typename Visit>
    void for_each_cell(const Visit& visit) const {
        for_each_in(cell(0, 0), size_.rows, size_.cols, 0, visit);
    }

    template <typename Visit>
    void for_each_point(const Visit& visit) const {
        for_each_in(point(0, 0), size_.rows + 1, size_.cols + 1, 0, visit);
    }

    template <typename Visit>
    void for_each_edge(const Visit& visit) const {
        for_each_in(cell(0, 0) - width_, size_.rows + 1, size_.cols, 0, visit);
        for_each_in(cell(0, 0) - 1, size_.rows, size_.cols + 1, size_.horizontal_edges(), visit);
    }

private:
    // Above and below the ring, so that the sides of its cells can be read too.
    static constexpr unsigned spare_rows = 2;

    template <typename Visit>
    void for_each_in(Place first, unsigned rows, unsigned cols, unsigned number, const Visit& visit) const {
        for (unsigned row = 0; row < rows; ++row) {
            for (unsigned col = 0; col < cols; ++col) visit(first + 2 * (row * width_ + col), number++);
        }
    }

    Size size_;
    unsigned width_;
};

}  // namespace unvex::slither
