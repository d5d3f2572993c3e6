#include <unvex/hex/play/piece.hpp>

#include <cstdlib>

namespace unvex::hex {
namespace {

template <typename Row>
Footprint<Row> footprint_of(std::span<const Offset> members, Cell pivot, int row, int board_width, int board_height) {
    std::vector<Cell> cells;
    for (const Offset member : members) cells.push_back(Cell{0, pivot.y + row} + member);
    const auto [leftmost, rightmost] = std::ranges::minmax(cells, {}, &Cell::x);
    const auto [highest, lowest] = std::ranges::minmax(cells, {}, &Cell::y);
    Footprint<Row> print;
    print.top = highest.y - row;
    print.left = leftmost.x;
    if (rightmost.x - leftmost.x >= board_width || lowest.y - highest.y >= board_height) return print;

    print.columns = first_columns<Row>(board_width - (rightmost.x - leftmost.x));
    print.rows.resize(static_cast<std::size_t>(lowest.y - highest.y) + 1);
    for (const Cell cell : cells) {
        print.members.push_back({cell.x - leftmost.x, cell.y - highest.y});
        print.rows[static_cast<std::size_t>(cell.y - highest.y)] |= Row{1} << (cell.x - leftmost.x);
    }
    for (const Offset member : members) {
        const auto has = [&](int q, int r) {
            return std::ranges::binary_search(members, Offset{member.q + q, member.r + r}) ? 1 : 0;
        };
        print.side_pairs += has(1, 0);
        print.slant_pairs += has(0, 1) + has(-1, 1);
    }
    return print;
}

}  // namespace

template <typename Row>
void Piece<Row>::Shift::set(unsigned lane, unsigned from_lane, int columns) {
    // About a far pivot, a turn can leave any board.
    const bool too_far = std::abs(columns) >= bits_in<Row>;
    source.lanes[lane] = too_far ? Plane<Row>::empty_lane : from_lane;
    east.lanes[lane] = static_cast<Row>(too_far ? 0 : std::max(columns, 0));
    west.lanes[lane] = static_cast<Row>(too_far ? 0 : std::max(-columns, 0));
}

template <typename Row>
Piece<Row>::Piece(const Shape& shape, int board_width, int board_height)
    : period_{shape.period()}, cells_{static_cast<int>(shape.turns[0].size())} {
    for (const int row : {0, 1}) {
        for (unsigned turn = 0; turn < period_; ++turn) {
            const Footprint<Row>& print = footprints_[row][turn] =
                footprint_of<Row>(shape.turns[turn], shape.spawn, row, board_width, board_height);
            lowest_row_ = std::max(lowest_row_, print.top + static_cast<int>(print.rows.size()) - 1);
        }
    }
    if (footprint(0, 0).columns != 0) spawn_ = Plane<Row>::only(0, shape.spawn.x + footprint(0, 0).left);

    for (const int row : {0, 1}) {
        for (const Command command : all_commands) {
            Shift& forward = forward_[row][index_of(command)];
            Shift& backward = backward_[row][index_of(command)];
            for (unsigned lane = period_; lane <= Plane<Row>::empty_lane; ++lane) {
                forward.set(lane, lane, 0);
                backward.set(lane, lane, 0);
            }
            for (unsigned turn = 0; turn < period_; ++turn) {
                const Position next = shape.after({{0, shape.spawn.y + row}, turn}, command);
                const int columns =
                    next.pivot.x + footprint(next.pivot.y - shape.spawn.y, next.turn).left - footprint(row, turn).left;
                forward.set(next.turn, turn, columns);
                backward.set(turn, next.turn, -columns);
            }
        }
    }
}

template class Piece<std::uint32_t>;
template class Piece<std::uint64_t>;
template class Piece<WidestRow>;

}  // namespace unvex::hex
