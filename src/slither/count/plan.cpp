#include <unvex/slither/count/plan.hpp>

#include <algorithm>

#include <unvex/core/errors.hpp>

namespace unvex::slither {
namespace {

// The ways to draw the bottom and right edges of one point, for every state of the bits around it.
class PointMoves {
public:
    // Two bits each of Half::lines and Half::needs.
    struct Move {
        std::uint8_t lines;
        std::uint8_t needs;
    };

    struct Moves {
        std::array<Move, 2> moves;
        unsigned count;
    };

    PointMoves(const Grid& grid, Stretch stretch, unsigned point)
        : grid_{grid}, row_{stretch.row}, col_{stretch.first + point}, point_{point} {
        for (unsigned bits = 0; bits < table_.size(); ++bits) {
            for (unsigned drawn = 0; drawn < 4; ++drawn) add_if_allowed(bits, drawn);
        }
    }

    [[nodiscard]] const Moves& of(const Half& half) const {
        return table_[(half.lines << 1 >> point_ & 7) | (half.needs << 1 >> point_ & 7) << 3];
    }

private:
    static constexpr Patterns with(unsigned side, unsigned line) {
        return with_mark(side, (line & 1) != 0 ? Mark::line : Mark::cross);
    }

    // Sound: each test is a rule of a node that this point's edges belong to, with its unknown sides left free.
    void add_if_allowed(unsigned bits, unsigned drawn) {
        const unsigned down_before = bits;
        const unsigned from_left = bits >> 1;
        const unsigned from_top = bits >> 2;
        const unsigned need_two_before = bits >> 3;
        const unsigned side_before = bits >> 4;
        const unsigned need_above = bits >> 5;
        const unsigned down = drawn;
        const unsigned onward = drawn >> 1;
        const Patterns above = grid_.cell(row_ - 1, col_);
        const Patterns before = grid_.cell(row_, col_ - 1);
        const Patterns after = grid_.cell(row_, col_);

        if ((grid_.point(row_, col_) & with(left, from_left) & with(top, from_top) & with(bottom, down) &
             with(right, onward)) == 0) {
            return;
        }
        if (above != any_pattern && ((onward ^ need_above) & 1) != 0) return;
        if ((after & with(top, onward) & with(left, down)) == 0) return;
        unsigned needs = after != any_pattern ? (down & 1) << 1 : 0;

        // The point below the one before has all that it will get from this row.
        Patterns lower_point = grid_.point(row_ + 1, col_ - 1);
        if (point_ > 0) lower_point &= with(top, down_before);
        if (point_ > 0 && grid_.cell(row_, col_ - 2) != any_pattern) lower_point &= with(left, need_two_before);
        if (before != any_pattern) {
            const Patterns rest = before & with(top, from_left) & with(left, side_before) & with(right, down);
            if (rest == 0) return;
            needs |= mark_in(rest, bottom) == Mark::line ? 1U : 0U;
            lower_point &= with(right, needs);
        }
        if (lower_point == 0) return;
        Moves& moves = table_[bits];
        moves.moves[moves.count++] = {static_cast<std::uint8_t>(drawn), static_cast<std::uint8_t>(needs)};
    }

    const Grid& grid_;
    unsigned row_;
    unsigned col_;
    unsigned point_;
    std::array<Moves, 64> table_{};
};

[[noreturn]] void refuse_brackets() {
    throw LimitError{"too many paths cross this board for an exact count"};
}

class Planner {
public:
    Planner(const Grid& grid, Stretch stretch, const std::function<void(std::size_t)>& spend)
        : stretch_{stretch}, other_points_{grid.size().cols + 1 - stretch.points}, spend_{spend} {
        points_.reserve(stretch.points);
        for (unsigned point = 0; point < stretch.points; ++point) points_.emplace_back(grid, stretch, point);
    }

    Program plan(const Matrix& matrix, unsigned through) {
        through_ = through;
        program_ = {};
        holders_.clear();
        free_slots_.clear();
        halves_.clear();
        values_.clear();
        for (unsigned row = 0; row < matrix.rows.size(); ++row) {
            if (matrix.live_rows[row] == 0) continue;
            program_.inputs.push_back(row);
            halves_.push_back(matrix.rows[row]);
            values_.push_back(new_value());
        }
        for (unsigned point = 0; point < stretch_.points && !halves_.empty(); ++point) sweep_point(point);
        hand_over(matrix);
        return std::move(program_);
    }

    Layer next_layer() {
        Layer layer;
        for (auto& [rows, columns] : next_) {
            layer.push_back({.rows = std::move(rows.halves()),
                             .columns = std::move(columns.halves()),
                             .live_rows = {},
                             .live_columns = {}});
        }
        return layer;
    }

private:
    // What the swept half passes to the waiting one.
    struct Handover {
        // The line across the seam, and its bracket.
        unsigned line;
        unsigned bracket;
        unsigned need;
        bool closed;
        // What became of the brackets of the paths through the seam.
        std::uint64_t through_brackets;
        unsigned new_through;

        [[nodiscard]] Half key() const {
            return {line | bracket << 1 | need << 2 | (closed ? 8U : 0U), through_brackets, new_through};
        }
    };

    unsigned new_value() {
        if (free_slots_.empty()) free_slots_.push_back(program_.slot_count++);
        program_.slots.push_back(free_slots_.back());
        free_slots_.pop_back();
        holders_.push_back(1);
        return static_cast<unsigned>(holders_.size() - 1);
    }

    void let_go(unsigned value) {
        if (--holders_[value] == 0) free_slots_.push_back(program_.slots[value]);
    }

    void add(const Half& half, unsigned value) {
        const auto [number, is_new] = reached_.insert(half);
        if (is_new) {
            ++holders_[value];
            return reached_values_.push_back(value);
        }
        program_.sums.push_back({reached_values_[number], value});
        let_go(reached_values_[number]);
        reached_values_[number] = new_value();
    }

    // Returns false if the move draws a second loop, or closes one that leaves other lines out.
    [[nodiscard]] bool move_brackets(const Half& half, unsigned point, Half& moved) const {
        const std::uint64_t before = half.lines >> point & 3;
        const std::uint64_t after = moved.lines >> point & 3;
        if (before != 3 && after != 3) return true;
        const unsigned index = count_bits(half.lines & low_bits(point)) + (stretch_.is_left() ? 0 : through_);
        if (after == 3) {
            if (half.brackets == Half::closed) return false;
            if (2 * count_bits(half.brackets) >= Half::capacity) refuse_brackets();
            moved.brackets = with_new_path(half.brackets, index);
            return true;
        }
        const bool one_path = (half.brackets >> index & 3) == 1;
        moved.brackets = one_path ? Half::closed : with_ends_joined(half.brackets, index);
        return !one_path || half.brackets == 1;
    }

    void sweep_point(unsigned point) {
        spend_(halves_.size());
        reached_.clear(halves_.size());
        reached_values_.clear();
        const std::uint64_t kept = ~(std::uint64_t{3} << point);
        for (std::size_t index = 0; index < halves_.size(); ++index) {
            const Half& half = halves_[index];
            const PointMoves::Moves& moves = points_[point].of(half);
            for (const PointMoves::Move move : std::span{moves.moves}.first(moves.count)) {
                Half moved{(half.lines & kept) | std::uint64_t{move.lines} << point, half.brackets,
                           (half.needs & kept) | std::uint64_t{move.needs} << point};
                if (move_brackets(half, point, moved)) add(moved, values_[index]);
            }
            let_go(values_[index]);
        }
        halves_.swap(reached_.halves());
        values_.swap(reached_values_);
    }

    // Leaves `half` as it will wait.
    [[nodiscard]] Handover take_handover(Half& half) const {
        Handover handover{};
        handover.closed = half.brackets == Half::closed;
        if (handover.closed) half.brackets = 0;
        const unsigned need_place = stretch_.is_left() ? stretch_.points : 0;
        handover.need = half.needs >> need_place & 1;
        half.needs &= ~(std::uint64_t{1} << need_place);
        unsigned own = count_bits(half.lines);
        if (!stretch_.is_left()) {
            handover.through_brackets = half.brackets & low_bits(through_);
            half.brackets >>= through_;
            handover.new_through = own - 2 * count_bits(half.brackets);
            return handover;
        }
        handover.through_brackets = half.brackets >> own;
        handover.line = half.lines >> stretch_.points & 1;
        own -= handover.line;
        handover.bracket = handover.line != 0 ? half.brackets >> own & 1 : 0;
        half.lines &= low_bits(stretch_.points);
        half.brackets &= low_bits(own);
        handover.new_through = 2 * count_bits(half.brackets) - own;
        return handover;
    }

    // The waiting half, about to be swept.
    [[nodiscard]] Half woken(const Half& half, std::uint64_t through_places, const Handover& handover) const {
        if (count_bits(half.lines) + handover.line + handover.new_through > Half::capacity) refuse_brackets();
        std::uint64_t brackets = with_bits_at(half.brackets, through_places, handover.through_brackets);
        if (stretch_.is_left()) {
            brackets =
                (brackets << handover.line | handover.bracket) << handover.new_through | low_bits(handover.new_through);
        }
        return {.lines = half.lines << 1 | handover.line,
                .brackets = handover.closed ? Half::closed : brackets,
                .needs = half.needs | std::uint64_t{handover.need} << (stretch_.is_left() ? 0 : other_points_)};
    }

    void hand_over(const Matrix& matrix) {
        std::vector<std::uint64_t> through_places(matrix.columns.size());
        std::ranges::transform(matrix.columns, through_places.begin(), through_brackets);
        reached_.clear(0);
        for (std::size_t index = 0; index < halves_.size(); ++index) {
            const Handover handover = take_handover(halves_[index]);
            if (next_.size() <= handover.new_through) next_.resize(handover.new_through + 1);
            auto& [rows, columns] = next_[handover.new_through];
            const auto [group, is_new] = reached_.insert(handover.key());
            if (is_new) {
                spend_(matrix.columns.size());
                program_.groups.push_back({handover.new_through, {}, std::vector(matrix.columns.size(), nowhere)});
                for (std::size_t column = 0; column < matrix.columns.size(); ++column) {
                    const Half& waiting = matrix.columns[column];
                    if (matrix.live_columns[column] == 0 || (handover.closed && waiting.lines != 0)) continue;
                    program_.groups.back().rows[column] =
                        rows.insert(woken(waiting, through_places[column], handover)).first;
                }
            }
            program_.groups[group].results.push_back({values_[index], columns.insert(halves_[index]).first});
        }
    }

    Stretch stretch_;
    unsigned other_points_;
    const std::function<void(std::size_t)>& spend_;
    std::vector<PointMoves> points_;
    // The rows and columns of each new matrix.
    std::vector<std::pair<HalfSet, HalfSet>> next_;

    unsigned through_ = 0;
    Program program_;
    // How many states have each value.
    std::vector<unsigned> holders_;
    std::vector<unsigned> free_slots_;
    // The states before a point and after it, with their values.
    std::vector<Half> halves_;
    std::vector<unsigned> values_;
    HalfSet reached_;
    std::vector<unsigned> reached_values_;
};

}  // namespace

Plan plan_stretch(const Layer& layer, const Grid& grid, Stretch stretch, InstructionSet instructions,
                  const std::function<void(std::size_t)>& spend) {
    Planner planner{grid, stretch, spend};
    Plan plan;
    for (unsigned through = 0; through < layer.size(); ++through) {
        Program& program = plan.programs.emplace_back();
        // For the instruction that counts bits.
        vectorised(instructions, [&](auto) { program = planner.plan(layer[through], through); });
    }
    plan.next = planner.next_layer();
    return plan;
}

}  // namespace unvex::slither
