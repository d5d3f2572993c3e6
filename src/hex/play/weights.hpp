#pragma once

#include <array>

#include <unvex/core/random.hpp>

namespace unvex::hex {

// What the features of a board are worth, in points. All are above 0, and the tuner fits them to each problem.
struct Weights {
    enum Name : unsigned char {
        // Gains. For a row's worth of full cells, so that a clear must earn more than this.
        stored,
        // For a row that lacks one cell, and for two nearly full rows together.
        ready,
        stacked,
        // Losses. For each cell of a row's width, the most when the row is about half full.
        half_full,
        // For a full cell, by its height in rows, and by the cube of its height as a share of the board's.
        height,
        danger,
        // For a full cell beside an empty one, in the same row or the next.
        side_edge,
        slant_edge,
        // For an empty cell under two full ones.
        covered,
        // For an empty cell that a single cell cannot fall to, for each row with one, and for the rows above those.
        sealed_cell,
        sealed_row,
        burden,
        // The share of the points from phrases that counts.
        spelling,
        // All of these fade out over the units that fill this many rows, at the end of the source.
        fading_rows,
        count
    };

    std::array<float, count> values{90, 10, 32, 5, 1.8F, 11, 9, 4, 12, 4, 40, 20, 0.6F, 6};

    [[nodiscard]] float operator[](Name name) const { return values[name]; }

    using Logarithms = std::array<double, count>;
};

// To start from: for a long game, for one too short to fill the board, and for clearing rows wherever they are.
[[nodiscard]] std::array<Weights, 3> starting_weights(int board_width);

// About normal, with this standard deviation.
[[nodiscard]] Weights::Logarithms noise(double spread, Random& random);

// Each stays within a fixed factor of the usual weight.
[[nodiscard]] Weights scaled(Weights weights, const Weights::Logarithms& logarithms);

[[nodiscard]] inline Weights varied(const Weights& weights, double spread, Random& random) {
    return scaled(weights, noise(spread, random));
}

}  // namespace unvex::hex
