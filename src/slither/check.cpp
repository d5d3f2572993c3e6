#include <unvex/slither/check.hpp>

#include <algorithm>
#include <utility>

#include <unvex/core/errors.hpp>

namespace unvex::slither {
namespace {

// The points of the board, numbered row by row, and the lines between them.
class Drawing {
public:
    struct Point {
        std::array<unsigned, 4> neighbours;
        unsigned lines;
        unsigned unmarked;
    };

    Drawing(Size size, const Marks& marks) : width_{size.cols + 1}, points_(std::size_t{size.rows + 1} * width_) {
        for (unsigned row = 0; row <= size.rows; ++row) {
            for (unsigned col = 0; col <= size.cols; ++col) {
                const unsigned point = row * width_ + col;
                if (col < size.cols) connect(point, point + 1, marks[size.top_of(row, col)]);
                if (row < size.rows) connect(point, point + width_, marks[size.left_of(row, col)]);
            }
        }
    }

    [[nodiscard]] bool is_finished() const {
        return lines_ > 0 && std::ranges::none_of(points_, [](const Point& point) { return point.lines == 1; });
    }

    void find_faults(std::vector<Fault>& faults) const {
        std::vector<std::uint8_t> walked(points_.size());
        for (unsigned number = 0; number < points_.size(); ++number) {
            const Point& point = points_[number];
            const auto add = [&](Fault::Kind kind) {
                faults.push_back({kind, number / width_, number % width_, point.lines});
            };
            if (point.lines > 2) add(Fault::Kind::branch);
            if (point.lines == 1 && point.unmarked == 0) add(Fault::Kind::dead_end);
            if (point.lines != 2 || walked[number] != 0) continue;
            if (const unsigned length = loop_length(number, walked); length != 0 && length < lines_) {
                add(Fault::Kind::separate_loop);
            }
        }
    }

private:
    void connect(unsigned one, unsigned other, Mark mark) {
        for (const auto& [from, to] : {std::pair{one, other}, {other, one}}) {
            Point& point = points_[from];
            point.neighbours[point.lines] = to;
            point.lines += mark == Mark::line ? 1 : 0;
            point.unmarked += mark == Mark::unknown ? 1 : 0;
        }
        lines_ += mark == Mark::line ? 1 : 0;
    }

    // 0 unless the lines from this point lead straight back to it.
    unsigned loop_length(unsigned start, std::vector<std::uint8_t>& walked) const {
        unsigned length = 0;
        unsigned point = start;
        for (unsigned previous = start; points_[point].lines == 2 && walked[point] == 0; ++length) {
            walked[point] = 1;
            const auto& neighbours = points_[point].neighbours;
            previous = std::exchange(point, neighbours[neighbours[0] == previous ? 1 : 0]);
        }
        return point == start ? length : 0;
    }

    unsigned width_;
    std::vector<Point> points_;
    unsigned lines_ = 0;
};

}  // namespace

Review review(const Puzzle& puzzle, const Marks& marks) {
    const Size size = puzzle.size;
    const Drawing drawing{size, marks};
    Review result{.finished = drawing.is_finished(), .faults = {}};
    for (unsigned cell = 0; cell < size.cells(); ++cell) {
        if (puzzle.clues[cell] == no_clue) continue;
        unsigned lines = 0;
        unsigned possible = 0;
        for (const unsigned side : size.sides_of(cell)) {
            lines += marks[side] == Mark::line ? 1U : 0U;
            possible += marks[side] == Mark::line || (marks[side] == Mark::unknown && !result.finished) ? 1U : 0U;
        }
        const auto add = [&](Fault::Kind kind, unsigned count) {
            result.faults.push_back({kind, cell / size.cols, cell % size.cols, count});
        };
        if (lines > puzzle.clues[cell]) add(Fault::Kind::too_many_lines, lines);
        if (possible < puzzle.clues[cell]) add(Fault::Kind::too_few_lines, possible);
    }
    drawing.find_faults(result.faults);
    return result;
}

void check_solution(const Puzzle& puzzle, const Loop& loop) {
    const Review result = review(puzzle, outline_of(loop, puzzle.size));
    if (!result.finished || !result.faults.empty()) throw InternalError{"a solution failed its check"};
}

}  // namespace unvex::slither
