#include <unvex/slither/flips.hpp>

#include <algorithm>
#include <bit>

#include <unvex/core/random.hpp>

namespace unvex::slither {
namespace {

// Even, so that the cells end up in their order again.
constexpr unsigned wandering_rounds = 40;

}  // namespace

bool can_flip(const Loop& loop, Size size, unsigned cell) {
    constexpr std::array<std::array<unsigned, 2>, 8> ring{
        {{~0U, 0}, {~0U, 1}, {0, 1}, {1, 1}, {1, 0}, {1, ~0U}, {0, ~0U}, {~0U, ~0U}}};
    unsigned inside = 0;
    for (const auto& [down, across] : ring) {
        const unsigned row = cell / size.cols + down;
        const unsigned col = cell % size.cols + across;
        inside = inside << 1 | (row < size.rows && col < size.cols ? loop[size.cell(row, col)] : 0U);
    }
    const unsigned beside = inside & 0xaa;
    return beside != 0 && beside != 0xaa && std::popcount((inside ^ (inside >> 1 | inside << 7)) & 0xff) == 2;
}

std::vector<unsigned> free_cells(const Puzzle& puzzle, const Marks& marks) {
    const Size size = puzzle.size;
    std::vector<bool> bound(size.edges());
    for (unsigned edge = 0; edge < marks.size(); ++edge) bound[edge] = marks[edge] != Mark::unknown;
    for (unsigned cell = 0; cell < size.cells(); ++cell) {
        if (puzzle.clues[cell] == no_clue) continue;
        for (const unsigned side : size.sides_of(cell)) bound[side] = true;
    }
    std::vector<unsigned> cells;
    for (unsigned cell = 0; cell < size.cells(); ++cell) {
        if (std::ranges::none_of(size.sides_of(cell), [&](unsigned side) { return bound[side]; })) {
            cells.push_back(cell);
        }
    }
    return cells;
}

// Sound: whether a cell can flip depends only on the eight around it, so cells that do not touch flip independently.
std::size_t independent_flips(const Puzzle& puzzle, Loop solution) {
    const Size size = puzzle.size;
    std::vector<unsigned> cells = free_cells(puzzle);
    // A loop that wanders through the free areas passes more cells than a tight one does.
    Random random = random_stream(0, 0);
    for (unsigned round = 0; round < wandering_rounds; ++round) {
        for (const unsigned cell : cells) {
            const bool wanted = round < 4 ? solution[cell] == 0 : random() % 2 == 0;
            if (wanted && can_flip(solution, size, cell)) solution[cell] ^= 1;
        }
        std::ranges::reverse(cells);
    }
    std::vector<bool> chosen(size.cells());
    const auto is_chosen = [&](unsigned row, unsigned col) {
        return row < size.rows && col < size.cols && chosen[size.cell(row, col)];
    };
    for (const unsigned cell : cells) {
        const unsigned row = cell / size.cols;
        const unsigned col = cell % size.cols;
        const bool touches = is_chosen(row, col - 1) || is_chosen(row - 1, col - 1) || is_chosen(row - 1, col) ||
                             is_chosen(row - 1, col + 1);
        chosen[cell] = !touches && can_flip(solution, size, cell);
    }
    return static_cast<std::size_t>(std::count(chosen.begin(), chosen.end(), true));
}

}  // namespace unvex::slither
