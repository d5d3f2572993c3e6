#include "lazy_cuts.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include <cadical.hpp>

namespace unvex::baselines {
namespace {

using slither::Puzzle;

class Encoding {
public:
    explicit Encoding(const Puzzle& puzzle)
        : puzzle_{puzzle}, size_{puzzle.size}, links_(std::size_t{size_.rows + 1} * (size_.cols + 1)) {
        solver_.set("quiet", 1);
        for (unsigned row = 0; row <= size_.rows; ++row) {
            for (unsigned col = 0; col <= size_.cols; ++col) {
                const unsigned point = row * (size_.cols + 1) + col;
                if (col < size_.cols) {
                    add_edge(size_.top_of(row, col), point, point + 1, inside(row - 1, col), inside(row, col));
                }
                if (row < size_.rows) {
                    add_edge(size_.left_of(row, col), point, point + size_.cols + 1, inside(row, col - 1),
                             inside(row, col));
                }
            }
        }
        add({-outside()});
        for (const std::vector<Link>& links : links_) add_point(links);
        for (unsigned cell = 0; cell < size_.cells(); ++cell) add_clue(cell);
        for (unsigned edge = 0; edge < size_.edges(); ++edge) solver_.add(line(edge));
        solver_.add(0);
    }

    unsigned count(unsigned cap) {
        constexpr int satisfiable = 10;
        unsigned found = 0;
        while (found < cap && solver_.solve() == satisfiable) {
            const std::vector<Cycle> cycles = cycles_of_model();
            for (const Cycle& cycle : cycles) {
                // Any of them may be a solution by itself, and is never seen again.
                found += meets_clues(cycle) ? 1U : 0U;
                for (const unsigned edge : cycle.edges) solver_.add(-line(edge));
                solver_.add(0);
            }
            for (std::size_t index = 0; cycles.size() > 1 && index < cycles.size(); ++index) {
                cut_off(cycles[index], cycles[(index + 1) % cycles.size()].edges[0]);
            }
        }
        return std::min(found, cap);
    }

private:
    struct Link {
        unsigned edge;
        unsigned point;
    };

    struct Cycle {
        std::vector<unsigned> points;
        std::vector<unsigned> edges;
    };

    static int line(unsigned edge) { return static_cast<int>(edge) + 1; }
    [[nodiscard]] int outside() const { return line(size_.edges()); }
    [[nodiscard]] int inside(unsigned row, unsigned col) const {
        return row < size_.rows && col < size_.cols ? outside() + 1 + static_cast<int>(size_.cell(row, col))
                                                    : outside();
    }

    void add(std::initializer_list<int> clause) {
        for (const int literal : clause) solver_.add(literal);
        solver_.add(0);
    }

    // For each choice of `chosen` variables, one of them has the given sign.
    void add_each_choice(std::span<const int> variables, int chosen, int sign) {
        for (unsigned choice = 1; choice < 1U << variables.size(); ++choice) {
            if (std::popcount(choice) != chosen) continue;
            for (unsigned index = 0; index < variables.size(); ++index) {
                if ((choice >> index & 1) != 0) solver_.add(sign * variables[index]);
            }
            solver_.add(0);
        }
    }

    void add_edge(unsigned edge, unsigned from, unsigned to, int one_cell, int other_cell) {
        links_[from].push_back({edge, to});
        links_[to].push_back({edge, from});
        add({-line(edge), one_cell, other_cell});
        add({-line(edge), -one_cell, -other_cell});
        add({line(edge), -one_cell, other_cell});
        add({line(edge), one_cell, -other_cell});
    }

    void add_point(const std::vector<Link>& links) {
        std::vector<int> lines(links.size());
        std::ranges::transform(links, lines.begin(), [](Link link) { return line(link.edge); });
        add_each_choice(lines, 3, -1);
        for (const int one : lines) {
            for (const int other : lines) solver_.add(other == one ? -one : other);
            solver_.add(0);
        }
    }

    void add_clue(unsigned cell) {
        const int clue = puzzle_.clues[cell];
        if (clue == slither::no_clue) return;
        std::array<int, 4> lines{};
        std::ranges::transform(size_.sides_of(cell), lines.begin(), line);
        add_each_choice(lines, clue + 1, -1);
        add_each_choice(lines, 5 - clue, 1);
        demand_ += static_cast<unsigned>(clue);
    }

    std::vector<Cycle> cycles_of_model() {
        std::vector<Cycle> cycles;
        std::vector<bool> used(size_.edges());
        for (unsigned start = 0; start < links_.size(); ++start) {
            Cycle cycle;
            for (unsigned point = start;;) {
                const auto next = std::ranges::find_if(
                    links_[point], [&](Link link) { return !used[link.edge] && solver_.val(line(link.edge)) > 0; });
                if (next == links_[point].end()) break;
                used[next->edge] = true;
                cycle.edges.push_back(next->edge);
                cycle.points.push_back(point = next->point);
            }
            if (!cycle.edges.empty()) cycles.push_back(std::move(cycle));
        }
        return cycles;
    }

    [[nodiscard]] bool meets_clues(const Cycle& cycle) const {
        if (2 * cycle.edges.size() < demand_) return false;
        std::vector<bool> on(size_.edges());
        for (const unsigned edge : cycle.edges) on[edge] = true;
        for (unsigned cell = 0; cell < size_.cells(); ++cell) {
            const auto lines = std::ranges::count_if(size_.sides_of(cell), [&](unsigned edge) { return on[edge]; });
            if (puzzle_.clues[cell] != slither::no_clue && puzzle_.clues[cell] != lines) return false;
        }
        return true;
    }

    // A loop with a line among these points and a line elsewhere must leave them.
    void cut_off(Cycle cycle, unsigned line_elsewhere) {
        std::ranges::sort(cycle.points);
        for (const unsigned point : cycle.points) {
            for (const Link link : links_[point]) {
                if (!std::ranges::binary_search(cycle.points, link.point)) solver_.add(line(link.edge));
            }
        }
        add({-line(cycle.edges[0]), -line(line_elsewhere)});
    }

    const Puzzle& puzzle_;
    slither::Size size_;
    std::vector<std::vector<Link>> links_;
    unsigned demand_ = 0;
    CaDiCaL::Solver solver_;
};

}  // namespace

unsigned count_with_lazy_cuts(const Puzzle& puzzle, unsigned cap) {
    return Encoding{puzzle}.count(cap);
}

}  // namespace unvex::baselines
