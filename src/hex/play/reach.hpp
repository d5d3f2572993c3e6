#pragma once

// Follows a unit down a board, a row at a time. The shortest way to a position never repeats one, so that rule does not
// limit what can be reached.

#include <unvex/hex/play/piece.hpp>

namespace unvex::hex {

template <typename Row>
class Descent {
public:
    Descent() = default;

    // The piece and the board must outlive it.
    Descent(const Piece<Row>& piece, std::span<const Row> board, int row)
        : piece_{&piece}, board_{board}, row_{row - 1}, below_{piece.valid_positions(board, row)} {
        go_down();
    }

    [[nodiscard]] const Piece<Row>& piece() const { return *piece_; }
    [[nodiscard]] int row() const { return row_; }
    [[nodiscard]] const Plane<Row>& valid() const { return valid_; }

    void go_down() {
        valid_ = below_;
        below_ = piece_->valid_positions(board_, ++row_ + 1);
    }

    // Where the command takes those of the positions that it does not lock.
    [[nodiscard]] Plane<Row> moved(const Plane<Row>& from, Command command) const {
        return piece_->after(from, row_, command) & (is_descent(command) ? below_ : valid_);
    }

    [[nodiscard]] Plane<Row> locked_by(Command command) const {
        return valid_ & ~piece_->before(is_descent(command) ? below_ : valid_, row_, command);
    }

    [[nodiscard]] Plane<Row> lockable() const {
        Plane<Row> positions;
#pragma GCC unroll 6
        for (const Command command : all_commands) positions |= locked_by(command);
        return positions;
    }

    // All positions of this row that can be reached from these.
    [[nodiscard]] Plane<Row> flooded(const Plane<Row>& entered, int board_width) const {
        Plane<Row> reached = entered;
        while (valid_ & ~reached) {
            reached = spread_west(spread_east(reached, valid_), valid_, board_width);
            const Plane<Row> turned = moved(reached, Command::clockwise) | moved(reached, Command::counter_clockwise);
            if (!(turned & ~reached)) break;
            reached |= turned;
        }
        return reached;
    }

    [[nodiscard]] Plane<Row> descended(const Plane<Row>& from) const {
        return moved(from, Command::south_west) | moved(from, Command::south_east);
    }

private:
    const Piece<Row>* piece_ = nullptr;
    std::span<const Row> board_;
    int row_ = 0;
    Plane<Row> valid_;
    Plane<Row> below_;
};

// Calls visit(descent, entered, reached) for each row that the unit comes to, once it has entered `row` at `entered`.
template <typename Row, typename Visit>
void for_each_reached_row(const Piece<Row>& piece, std::span<const Row> board, int board_width, int row,
                          const Plane<Row>& start, const Visit& visit) {
    Plane<Row> entered = start;
    for (Descent<Row> descent{piece, board, row}; entered; descent.go_down()) {
        const Plane<Row> reached = descent.flooded(entered, board_width);
        visit(descent, entered, reached);
        entered = descent.descended(reached);
    }
}

}  // namespace unvex::hex
