#pragma once

// A unit, prepared for moving whole planes of positions at once. Its `row` counts the descents since the spawn.

#include <array>
#include <span>
#include <vector>

#include <unvex/hex/play/plane.hpp>
#include <unvex/hex/rules.hpp>

namespace unvex::hex {

// Where a unit ends.
struct Lock {
    std::uint16_t row = 0;
    std::uint8_t turn = 0;
    std::uint8_t column = 0;
};

// The cells of a unit in one turn, after an even or an odd number of descents.
template <typename Row>
struct Footprint {
    // Add the descents for its first row on the board, and the pivot's column for its first column.
    int top = 0;
    int left = 0;
    // The columns at which it is within the walls. If it can never be on the board, this and the rest are empty.
    Row columns = 0;
    std::vector<Row> rows;
    // From the top left corner.
    std::vector<Cell> members;
    // The members that touch each other, within a row and between rows.
    int side_pairs = 0;
    int slant_pairs = 0;
};

template <typename Row>
class Piece {
public:
    Piece(const Shape& shape, int board_width, int board_height);

    [[nodiscard]] unsigned period() const { return period_; }
    [[nodiscard]] int cells() const { return cells_; }
    [[nodiscard]] const Plane<Row>& spawn() const { return spawn_; }

    // The board's row of its lowest member before any descent, in whichever turn that is lowest.
    [[nodiscard]] int lowest_row() const { return lowest_row_; }

    [[nodiscard]] const Footprint<Row>& footprint(int row, unsigned turn) const { return footprints_[row & 1][turn]; }

    [[nodiscard]] Row valid_columns(std::span<const Row> board, int row, unsigned turn) const {
        const Footprint<Row>& print = footprint(row, turn);
        const int top = row + print.top;
        if (top < 0 || top + std::ssize(print.rows) > std::ssize(board)) return 0;
        Row blocked = 0;
        for (const Cell member : print.members) blocked |= board.data()[top + member.y] >> member.x;
        return print.columns & ~blocked;
    }

    [[nodiscard]] Plane<Row> valid_positions(std::span<const Row> board, int row) const {
        Plane<Row> valid;
        for (unsigned turn = 0; turn < period_; ++turn) valid.lanes[turn] = valid_columns(board, row, turn);
        return valid;
    }

    [[nodiscard]] bool can_spawn(std::span<const Row> board) const {
        return (valid_columns(board, 0, 0) & spawn_.lanes[0]) != 0;
    }

    // Where the command takes positions of `row`, valid or not.
    [[nodiscard]] Plane<Row> after(const Plane<Row>& from, int row, Command command) const {
        if (command <= Command::east) return command == Command::east ? from << 1 : from >> 1;
        return forward_[row & 1][index_of(command)].of(from, is_turn(command));
    }

    // The positions of `row` that the command takes to these.
    [[nodiscard]] Plane<Row> before(const Plane<Row>& to, int row, Command command) const {
        if (command <= Command::east) return command == Command::east ? to >> 1 : to << 1;
        return backward_[row & 1][index_of(command)].of(to, is_turn(command));
    }

    // Fills its cells and removes the full rows. Returns how many went.
    [[nodiscard]] int lock(std::span<Row> board, Lock where, Row full_row) const {
        const Footprint<Row>& print = footprint(where.row, where.turn);
        Row* row = board.data() + where.row + print.top;
        for (const Row cells : print.rows) *row++ |= cells << where.column;
        if (std::ranges::count(board, full_row) == 0) return 0;
        const auto freed = std::remove(board.rbegin(), board.rend(), full_row);
        std::fill(freed, board.rend(), Row{0});
        return static_cast<int>(board.rend() - freed);
    }

private:
    // Each lane takes one of the old lanes, moved sideways.
    struct Shift {
        Plane<Row> source;
        Plane<Row> east;
        Plane<Row> west;

        [[nodiscard]] Plane<Row> of(const Plane<Row>& plane, bool turns) const {
            return {(turns ? permute(plane.lanes, source.lanes) : plane.lanes) << east.lanes >> west.lanes};
        }

        void set(unsigned lane, unsigned from_lane, int columns);
    };

    Plane<Row> spawn_;
    // NOLINTBEGIN(modernize-avoid-c-arrays): indexed by a signed row's parity
    std::array<Shift, 6> forward_[2];
    std::array<Shift, 6> backward_[2];
    std::array<Footprint<Row>, 6> footprints_[2];
    // NOLINTEND(modernize-avoid-c-arrays)
    unsigned period_;
    int cells_;
    int lowest_row_ = 0;
};

}  // namespace unvex::hex
