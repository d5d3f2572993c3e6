#include <unvex/pc/table/tiling.hpp>

#include <algorithm>
#include <bitset>
#include <map>
#include <set>
#include <unordered_map>

namespace unvex::pc {
namespace {

// The cells of up to four columns: four bits a column, leftmost column lowest.
using Columns = unsigned;
constexpr unsigned column_bits = Field::height;
constexpr unsigned column_patterns = 1U << column_bits;
constexpr Columns first_column = column_patterns - 1;

// Every tetromino that starts in the first column, spread over any choice of rows.
std::set<Columns> spread_tetrominoes() {
    std::set<Columns> tetrominoes;
    for (const Piece piece : all_pieces) {
        for (unsigned facing = 0; facing < orientation_count; ++facing) {
            const Shape shape = shape_of(piece, facing);
            const int left = std::ranges::min(shape, {}, &Point::x).x;
            const auto [bottom, top] = std::ranges::minmax(shape, {}, &Point::y);
            for (unsigned rows = 1; rows < column_patterns; ++rows) {
                if (std::popcount(rows) != top.y - bottom.y + 1) continue;
                Columns cells = 0;
                for (const Point cell : shape) {
                    unsigned higher_rows = rows;
                    for (int row = bottom.y; row < cell.y; ++row) higher_rows &= higher_rows - 1;
                    cells |= (higher_rows & -higher_rows) << (cell.x - left) * Field::height;
                }
                tetrominoes.insert(cells);
            }
        }
    }
    return tetrominoes;
}

// Adds to `overhangs` what is covered beyond the first column, for each way to cover the rest of that column.
void finish_column(Columns covered, const std::set<Columns>& tetrominoes, std::set<Columns>& overhangs) {
    const Columns open = ~covered & first_column;
    if (open == 0) {
        overhangs.insert(covered >> column_bits);
        return;
    }
    for (const Columns cells : tetrominoes) {
        if ((cells & covered) == 0 && (cells & open & -open) != 0) {
            finish_column(covered | cells, tetrominoes, overhangs);
        }
    }
}

// Tiling a column with these filled cells can turn one overhang into another.
struct Transition {
    std::size_t before;
    std::size_t after;
};
using Transitions = std::array<std::vector<Transition>, column_patterns>;

// Overhangs are numbered 4 * bit + cells % 4, and number 0 is no overhang.
Transitions column_transitions() {
    const std::set<Columns> tetrominoes = spread_tetrominoes();
    std::vector<Columns> overhangs;
    std::map<Columns, std::size_t> numbers;
    std::array<std::size_t, cells_per_piece> bits_taken{};
    const auto number_of = [&](Columns overhang) {
        if (!numbers.contains(overhang)) {
            const std::size_t remainder = static_cast<std::size_t>(std::popcount(overhang)) % cells_per_piece;
            numbers[overhang] = cells_per_piece * bits_taken[remainder]++ + remainder;
            overhangs.push_back(overhang);
        }
        return numbers[overhang];
    };
    number_of(0);
    Transitions transitions;
    for (std::size_t done = 0; done != numbers.size(); ++done) {
        const Columns before = overhangs[done];
        for (Columns filled = 0; filled < column_patterns; ++filled) {
            std::set<Columns> results;
            if ((before & filled) == 0) finish_column(before | filled, tetrominoes, results);
            for (const Columns after : results) transitions[filled].push_back({number_of(before), number_of(after)});
        }
    }
    return transitions;
}

std::uint64_t cells_of_column(int x, Columns filled) {
    std::uint64_t cells = 0;
    for (int row = 0; row < Field::height; ++row) cells |= (filled >> row & 1U) * Field::bit({x, row});
    return cells;
}

using OverhangNumbers = std::bitset<cells_per_piece * sizeof(TilingTest::Overhangs) * 8>;

// Rightwards: the overhangs that those in `set` can become. Leftwards: those that can become one in `set`.
OverhangNumbers step(const OverhangNumbers& set, const std::vector<Transition>& transitions, bool rightwards) {
    OverhangNumbers next;
    for (const auto [before, after] : transitions) {
        if (set.test(rightwards ? before : after)) next.set(rightwards ? after : before);
    }
    return next;
}

TilingTest::Overhangs folded(const OverhangNumbers& set) {
    TilingTest::Overhangs bits{};
    for (std::size_t number = 0; number < set.size(); ++number) {
        const std::size_t bit = number / cells_per_piece;
        if (set[number]) bits[bit / 64] |= std::uint64_t{1} << bit % 64;
    }
    return bits;
}

}  // namespace

// Works from the wall inwards, one column at a time. Most ways to fill the columns share their set with others.
TilingTest::Half::Half(Side side) : set_of_cells(std::size_t{1} << half_width * Field::height) {
    const Transitions transitions = column_transitions();
    std::vector<OverhangNumbers> narrow_sets{OverhangNumbers{1}};
    std::vector<std::uint64_t> narrow_indices{0};
    for (int column = 0; column < half_width; ++column) {
        const int x = side == Side::left ? half_width + column : Field::width - 1 - column;
        std::unordered_map<OverhangNumbers, std::uint16_t> known;
        std::vector<OverhangNumbers> wider_sets;
        std::vector<std::uint64_t> wider_indices;
        // Pattern 0 comes last, because it overwrites the entries that the others read.
        for (Columns filled = column_patterns; filled-- > 0;) {
            std::vector<std::uint16_t> stepped;
            for (const OverhangNumbers& set : narrow_sets) {
                const auto [entry, is_new] =
                    known.emplace(step(set, transitions[filled], side == Side::left), wider_sets.size());
                if (is_new) wider_sets.push_back(entry->first);
                stepped.push_back(entry->second);
            }
            for (const std::uint64_t narrow : narrow_indices) {
                wider_indices.push_back(narrow | index(cells_of_column(x, filled)));
                set_of_cells[wider_indices.back()] = stepped[set_of_cells[narrow]];
            }
        }
        narrow_sets = std::move(wider_sets);
        narrow_indices = std::move(wider_indices);
    }
    std::ranges::transform(narrow_sets, std::back_inserter(sets), folded);
}

}  // namespace unvex::pc
