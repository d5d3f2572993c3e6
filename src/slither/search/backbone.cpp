#include <unvex/slither/search/backbone.hpp>

#include <algorithm>

#include <unvex/slither/flips.hpp>

namespace unvex::slither {
namespace {

// The edges on which all solutions seen so far agree.
class Agreement {
public:
    Agreement(const Puzzle& puzzle, const Marks& given, const Loop& solution)
        : size_{puzzle.size}, shared_{outline_of(solution, size_)}, free_cells_{free_cells(puzzle, given)} {
        add_neighbours_of(solution);
    }

    [[nodiscard]] Mark on(unsigned edge) const { return shared_[edge]; }

    void add(const Loop& solution) {
        const Marks outline = outline_of(solution, size_);
        for (unsigned edge = 0; edge < size_.edges(); ++edge) {
            if (shared_[edge] != outline[edge]) shared_[edge] = Mark::unknown;
        }
        add_neighbours_of(solution);
    }

private:
    // Flipping a cell that touches no clue or mark gives another solution without a search, and so on from there.
    void add_neighbours_of(Loop solution) {
        std::vector<unsigned> waiting = free_cells_;
        const auto flip = [&](unsigned cell) {
            const auto sides = size_.sides_of(cell);
            if (std::ranges::all_of(sides, [&](unsigned side) { return shared_[side] == Mark::unknown; })) return true;
            if (!can_flip(solution, size_, cell)) return false;
            solution[cell] ^= 1;
            for (const unsigned side : sides) shared_[side] = Mark::unknown;
            return true;
        };
        while (std::erase_if(waiting, flip) > 0) std::ranges::reverse(waiting);
    }

    Size size_;
    Marks shared_;
    std::vector<unsigned> free_cells_;
};

}  // namespace

void prove_shared_edges(Search& search, const Puzzle& puzzle, const Loop& solution, std::uint64_t work_limit,
                        const Marks& marks) {
    Agreement agreement{puzzle, marks, solution};
    search.prefer(solution);
    search.lattice().for_each_edge([&](Place edge, unsigned number) {
        if (agreement.on(number) == Mark::unknown || search.work() >= work_limit) return;
        const Literal opposite{edge, agreement.on(number) == Mark::line ? no : yes};
        if (search.find_with(opposite, work_limit) == Search::Outcome::found) agreement.add(search.loop());
    });
}

}  // namespace unvex::slither
