#include "reference.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace unvex::testing {
namespace {

using slither::Size;

// One bit an edge.
using Edges = std::uint64_t;

// Walks each loop from its first point, which it leaves to the right and comes back to from below.
class Walker {
public:
    explicit Walker(Size size) : size_{size}, width_{size.cols + 1} {
        for (unsigned row = 0; row < size.rows; ++row) {
            for (unsigned col = 0; col < size.cols; ++col) {
                start_ = row * width_ + col;
                walk(start_ + 1, (bit(start_) << 1) - 1, bit(size.top_of(row, col)) | bit(size.left_of(row, col)));
            }
        }
    }

    std::vector<Edges> loops;

private:
    static std::uint64_t bit(unsigned index) { return std::uint64_t{1} << index; }

    void walk(unsigned point, std::uint64_t visited, Edges edges) {
        if ((visited & bit(point)) != 0) return;
        if (point == start_ + width_) return loops.push_back(edges);
        visited |= bit(point);
        const unsigned row = point / width_;
        const unsigned col = point % width_;
        if (col < size_.cols) walk(point + 1, visited, edges | bit(size_.top_of(row, col)));
        if (col > 0) walk(point - 1, visited, edges | bit(size_.top_of(row, col - 1)));
        if (row < size_.rows) walk(point + width_, visited, edges | bit(size_.left_of(row, col)));
        if (row > 0) walk(point - width_, visited, edges | bit(size_.left_of(row - 1, col)));
    }

    Size size_;
    unsigned width_;
    unsigned start_ = 0;
};

const std::vector<Edges>& loops_of(Size size) {
    static std::map<std::pair<unsigned, unsigned>, std::vector<Edges>> known;
    std::vector<Edges>& loops = known[{size.rows, size.cols}];
    if (loops.empty()) loops = Walker{size}.loops;
    return loops;
}

}  // namespace

std::vector<slither::Loop> solutions_by_brute_force(const slither::Puzzle& puzzle) {
    const Size size = puzzle.size;
    std::vector<std::pair<Edges, int>> clues;
    for (unsigned cell = 0; cell < size.cells(); ++cell) {
        Edges sides = 0;
        for (const unsigned side : size.sides_of(cell)) sides |= Edges{1} << side;
        if (puzzle.clues[cell] != slither::no_clue) clues.emplace_back(sides, puzzle.clues[cell]);
    }
    std::vector<slither::Loop> solutions;
    for (const Edges edges : loops_of(size)) {
        if (!std::ranges::all_of(clues, [&](auto clue) { return std::popcount(edges & clue.first) == clue.second; })) {
            continue;
        }
        slither::Marks marks(size.edges());
        for (unsigned edge = 0; edge < size.edges(); ++edge) {
            marks[edge] = (edges >> edge & 1) != 0 ? slither::Mark::line : slither::Mark::cross;
        }
        solutions.push_back(slither::enclosed_by(marks, size));
    }
    std::ranges::sort(solutions);
    return solutions;
}

}  // namespace unvex::testing
