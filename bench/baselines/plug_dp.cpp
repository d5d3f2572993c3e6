#include "plug_dp.hpp"

#include <algorithm>
#include <bit>

namespace unvex::baselines {
namespace {

// From the lowest bit: two bits for each plug, a bit for the top edge of each clue, and whether the loop is closed.
using State = std::uint64_t;

constexpr unsigned first_top = 40;
constexpr State closed = State{1} << 58;
constexpr State plugs = (State{1} << first_top) - 1;
constexpr std::uint64_t cap = 6;

constexpr State opens = 1;
constexpr State closes = 2;

// Open addressing. An entry is a state and three bits of its count.
class Table {
public:
    void clear(std::size_t expected) {
        entries_.assign(std::bit_ceil(3 * expected + 16), 0);
        shift_ = static_cast<unsigned>(std::countl_zero(entries_.size())) + 1;
        size_ = 0;
    }

    void add(State state, std::uint64_t count) {
        std::size_t index = state * 0x9e3779b97f4a7c15 >> shift_;
        while (entries_[index] != 0 && entries_[index] >> 3 != state) index = (index + 1) & (entries_.size() - 1);
        size_ += entries_[index] == 0 ? 1U : 0U;
        entries_[index] = state << 3 | std::min(cap, (entries_[index] & 7) + count);
    }

    template <typename Visit>
    void for_each(const Visit& visit) const {
        for (const std::uint64_t entry : entries_) {
            if (entry != 0) visit(entry >> 3, entry & 7);
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::vector<std::uint64_t> entries_;
    std::size_t size_ = 0;
    unsigned shift_ = 0;
};

State plug(State state, unsigned index) {
    return state >> 2 * index & 3;
}

State with_partner_turned(State state, unsigned index, State kind) {
    for (int depth = 1; depth > 0;) {
        index += kind == opens ? 1 : ~0U;
        if (plug(state, index) != 0) depth += plug(state, index) == kind ? 1 : -1;
    }
    return state ^ State { 3 } << 2 * index;
}

class Point {
public:
    Point(const slither::Puzzle& puzzle, unsigned row, unsigned col, Table& next)
        : col_{col}, last_row_{row == puzzle.size.rows}, last_col_{col == puzzle.size.cols}, next_{next} {
        const auto clue = [&](unsigned down, unsigned across) {
            return down < puzzle.size.rows && across < puzzle.size.cols ? puzzle.clues[puzzle.size.cell(down, across)]
                                                                        : slither::no_clue;
        };
        above_ = clue(row - 1, col);
        before_ = clue(row, col - 1);
        after_ = clue(row, col);
    }

    void sweep(State state, std::uint64_t count) {
        const State left = plug(state, col_);
        const State top = plug(state, col_ + 1);
        const State rest = state & ~(State{15} << 2 * col_);
        const auto leave = [&](State others, State down, State right) { emit(state, others, down, right, count); };
        if (left == 0 && top == 0) {
            leave(rest, 0, 0);
            if ((state & closed) == 0) leave(rest, opens, closes);
        } else if (left == 0 || top == 0) {
            leave(rest, left | top, 0);
            leave(rest, 0, left | top);
        } else if (left == top) {
            leave(with_partner_turned(rest, left == opens ? col_ + 1 : col_, left), 0, 0);
        } else if (left == closes) {
            leave(rest, 0, 0);
        } else if ((rest & plugs) == 0) {
            leave(rest | closed, 0, 0);
        }
    }

private:
    void emit(State old, State state, State down, State right, std::uint64_t count) {
        if ((last_row_ && down != 0) || (last_col_ && right != 0)) return;
        const auto line = [](State bits) { return bits != 0 ? 1 : 0; };
        const State top_bit = State{1} << (first_top + col_);
        if (above_ != slither::no_clue &&
            line(old & top_bit) + line(plug(old, col_ + 1)) + line(plug(old, col_ + 2)) + line(right) != above_) {
            return;
        }
        if (before_ != slither::no_clue) {
            const int missing = before_ - line(plug(old, col_)) - line(plug(old, col_ - 1)) - line(down);
            if (missing < 0 || missing > 1) return;
        }
        state = (state & ~top_bit) | (after_ != slither::no_clue && right != 0 ? top_bit : 0) |
                (down | right << 2) << 2 * col_;
        next_.add(last_col_ ? (state & ~plugs) | (state & plugs) << 2 : state, count);
    }

    unsigned col_;
    bool last_row_;
    bool last_col_;
    slither::Clue above_;
    slither::Clue before_;
    slither::Clue after_;
    Table& next_;
};

}  // namespace

unsigned count_with_plug_dp(const slither::Puzzle& puzzle) {
    Table table;
    Table next;
    table.clear(1);
    table.add(0, 1);
    for (unsigned row = 0; row <= puzzle.size.rows; ++row) {
        for (unsigned col = 0; col <= puzzle.size.cols; ++col) {
            next.clear(table.size());
            Point point{puzzle, row, col, next};
            table.for_each([&](State state, std::uint64_t count) { point.sweep(state, count); });
            std::swap(table, next);
        }
    }
    std::uint64_t solutions = 0;
    table.for_each([&](State state, std::uint64_t count) { solutions += state == closed ? count : 0; });
    return static_cast<unsigned>(solutions);
}

}  // namespace unvex::baselines
