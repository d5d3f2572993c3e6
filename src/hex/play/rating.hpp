#pragma once

// Guesses what a board is worth to the rest of a game.

#include <span>
#include <utility>
#include <vector>

#include <unvex/hex/play/piece.hpp>
#include <unvex/hex/play/weights.hpp>

namespace unvex::hex {

template <typename Row>
class Rating {
public:
    Rating(const Weights& weights, int width, int height)
        : weights_{weights},
          width_{width},
          height_{height},
          full_row_{first_columns<Row>(width)},
          stride_{(std::ptrdiff_t{width} + chunk - 1) / chunk * chunk},
          gains_(static_cast<std::size_t>(stride_) * static_cast<std::size_t>(height) + chunk),
          surveyed_(static_cast<std::size_t>(height)) {
        const float edges = 2 * weights[Weights::side_edge] + 4 * weights[Weights::slant_edge];
        for (int above_floor = height - 1; above_floor >= 0; --above_floor) {
            const float share = static_cast<float>(above_floor) / static_cast<float>(height);
            cell_worth_.push_back(weights[Weights::stored] / static_cast<float>(width) - edges -
                                  weights[Weights::height] * static_cast<float>(above_floor) -
                                  weights[Weights::danger] * share * share * share);
        }
        for (int cells = 0; cells <= width; ++cells) {
            const float share = static_cast<float>(cells) / static_cast<float>(width);
            nearness_.push_back(share * share * share);
            row_worth_.push_back(weights[Weights::half_full] * static_cast<float>(width) * (nearness_.back() - share) +
                                 (cells > 0 && cells + 1 == width ? weights[Weights::ready] : 0));
        }
    }

    // Edges are counted through contacts: a full cell pays for six edges, and gets two back for each that it shares
    // with another or with a wall. `top` is the first row that is not empty.
    [[nodiscard]] float of(std::span<const Row> board, int top) const {
        float worth = 0;
        float stacked = 0;
        float nearness_above = 0;
        int sides = 0;
        int slants = cells_in(board.back()) * 2 - cells_in(board.back() & slant_wall(height_ - 1));
        int covered = 0;
        int sealed_cells = 0;
        int sealed_rows = 0;
        int cells_above = 0;
        int burden = 0;
        Row above = 0;
        Row open = full_row_;
        for (int y = top; y < height_; ++y) {
            const Row row = board.data()[y];
            const Row empty = full_row_ & ~row;
            const Row slanted = slanted_neighbours(above, y) | slant_wall(y);
            const int cells = cells_in(row);
            worth += static_cast<float>(cells) * cell_worth_.data()[y] + row_worth_.data()[cells];
            sides += cells_in(row & (row << 1 | 1)) + static_cast<int>(row >> (width_ - 1));
            slants += cells_in(row & above) + cells_in(row & slanted) + cells_in(row & slant_wall(y));
            covered += cells_in(empty & above & slanted);

            open = spread_west(spread_east<Row>((open | slanted_neighbours(open, y)) & empty, empty), empty, width_);
            const bool is_sealed = open != empty;
            sealed_cells += cells_in(open ^ empty);
            burden = is_sealed && sealed_rows == 0 ? cells_above : burden;
            sealed_rows += is_sealed ? 1 : 0;
            const float nearness = is_sealed ? 0 : nearness_.data()[cells];
            stacked += nearness * std::exchange(nearness_above, nearness);
            cells_above += cells;
            above = row;
        }
        const auto times = [&](Weights::Name name, auto amount) { return weights_[name] * static_cast<float>(amount); };
        return worth + times(Weights::side_edge, 2 * sides) + times(Weights::slant_edge, 2 * slants) +
               times(Weights::stacked, stacked) - times(Weights::covered, covered) -
               times(Weights::sealed_cell, sealed_cells) - times(Weights::sealed_row, sealed_rows) -
               times(Weights::burden, burden) / static_cast<float>(width_);
    }

    // Starts quick estimates of what locks would add to a board's rating. Those leave out the holes that a lock makes.
    void survey(std::span<const Row> board) {
        board_ = board;
        ++survey_;
    }

    struct RowsChange {
        float worth;
        bool clears;
    };

    // The part that is the same in every column, for a footprint whose first row is `top`.
    [[nodiscard]] RowsChange change_in_rows(const Footprint<Row>& print, int top) {
        RowsChange change{2 * (weights_[Weights::side_edge] * static_cast<float>(print.side_pairs) +
                               weights_[Weights::slant_edge] * static_cast<float>(print.slant_pairs)),
                          false};
        int y = top;
        for (const Row added : print.rows) {
            if (std::exchange(surveyed_.data()[y], survey_) != survey_) survey_row(y);
            const int before = cells_in(board_.data()[y]);
            const int after = before + cells_in(added);
            change.worth += row_worth_.data()[after] - row_worth_.data()[before];
            change.clears |= after == width_;
            ++y;
        }
        return change;
    }

    // Calls visit(column, change) with the rest, after change_in_rows(), for those columns where it is above `least`.
    template <typename Visit>
    void for_changes_above(float least, const Footprint<Row>& print, int top, Row columns, const Visit& visit) const {
        while (columns != 0) {
            const int first = first_column_in(columns);
            Floats changes{};
            for (const Cell member : print.members) {
                changes += load<Floats>(gains_.data() + (top + member.y) * stride_ + first + member.x);
            }
            const auto in_chunk = static_cast<std::uint8_t>(columns >> first);
            columns ^= Row{in_chunk} << first;
            for (unsigned above = in_chunk & lanes_above(changes, least); above != 0; above &= above - 1) {
                visit(first + std::countr_zero(above), changes[std::countr_zero(above)]);
            }
        }
    }

private:
    static constexpr int chunk = 8;
    using Floats = Vector<float, chunk * sizeof(float)>;

    static unsigned lanes_above(const Floats& values, float least) {
        const auto bits = (values > least) & Vector<std::int32_t, sizeof(Floats)>{1, 2, 4, 8, 16, 32, 64, 128};
        const auto words = std::bit_cast<std::array<std::uint64_t, 4>>(bits);
        const std::uint64_t halves = words[0] | words[1] | words[2] | words[3];
        return static_cast<unsigned>(halves | halves >> 32);
    }

    // A cell of row y touches two cells of each row next to it: the one in its own column, and this one.
    [[nodiscard]] Row slanted_neighbours(Row next_row, int y) const {
        return (y & 1) == 0 ? next_row << 1 & full_row_ : next_row >> 1;
    }

    [[nodiscard]] Row slant_wall(int y) const { return Row{1} << ((y & 1) == 0 ? 0 : width_ - 1); }

    void survey_row(int y) {
        static constexpr auto ones_for_bits = [] {
            std::array<std::array<float, chunk>, 1 << chunk> table{};
            for (std::size_t bits = 0; bits < table.size(); ++bits) {
                for (std::size_t bit = 0; bit < chunk; ++bit) table[bits][bit] = static_cast<float>(bits >> bit & 1);
            }
            return table;
        }();
        const Row row = board_.data()[y];
        const Row above = y == 0 ? 0 : board_.data()[y - 1];
        const Row below = y + 1 == height_ ? full_row_ : board_.data()[y + 1];
        const Row slanted_above = slanted_neighbours(above, y) | slant_wall(y);
        const Row slanted_below = slanted_neighbours(below, y) | slant_wall(y);
        for (int x = 0; x < width_; x += chunk) {
            const auto ones = [&](Row cells) {
                return load<Floats>(&ones_for_bits[static_cast<std::uint8_t>(cells >> x)]);
            };
            const Floats sides = ones(row << 1 | 1) + ones(row >> 1 | Row{1} << (width_ - 1));
            const Floats slants = ones(above) + ones(slanted_above) + ones(below) + ones(slanted_below);
            store(gains_.data() + y * stride_ + x, cell_worth_.data()[y] + 2 * weights_[Weights::side_edge] * sides +
                                                       2 * weights_[Weights::slant_edge] * slants +
                                                       weights_[Weights::covered] * ones(above & slanted_above));
        }
    }

    Weights weights_;
    int width_;
    int height_;
    Row full_row_;
    // By the row.
    std::vector<float> cell_worth_;
    // By the full cells of a row.
    std::vector<float> row_worth_;
    std::vector<float> nearness_;

    // What filling each cell would add, in the rows whose stamp is this survey's.
    std::span<const Row> board_;
    std::ptrdiff_t stride_;
    std::vector<float> gains_;
    std::vector<std::uint64_t> surveyed_;
    std::uint64_t survey_ = 0;
};

}  // namespace unvex::hex
