#pragma once

// Random perfect-clear queries, for the tests and the benchmarks.

#include <algorithm>
#include <vector>

#include <unvex/core/random.hpp>
#include <unvex/pc/placements.hpp>
#include <unvex/pc/query.hpp>
#include <unvex/pc/table/table.hpp>

namespace unvex::testing {

inline pc::Piece draw(pc::Bag& bag, Random& random) {
    for (;;) {
        const pc::Piece piece = pc::all_pieces[between(0, pc::piece_count - 1, random)];
        if (!bag.contains(piece)) continue;
        bag = bag.after_drawing(piece);
        return piece;
    }
}

// A queue from the 7-bag that starts with `left` pieces of one bag. A first clear starts with seven.
inline pc::Query dealt_query(pc::Field field, unsigned see, unsigned left, Random& random) {
    pc::Query query{.field = field, .queue = {}, .bag = {}};
    while (query.bag.size() != left) draw(query.bag, random);
    while (query.queue.size() < see) query.queue.push_back(draw(query.bag, random));
    return query;
}

// Cells for this many pieces, which mostly hang together and reach the top line.
inline std::uint64_t random_gap(int lines, unsigned pieces, Random& random) {
    constexpr std::array<pc::Point, 7> steps{{{1, 0}, {-1, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0, -2}}};
    std::vector<pc::Point> cells{{static_cast<int>(between(0, pc::Field::width - 1, random)), lines - 1}};
    std::uint64_t gap = pc::Field::bit(cells[0]);
    while (cells.size() < pc::cells_per_piece * pieces) {
        const pc::Point from = cells[random() % cells.size()];
        const pc::Point cell = from + steps[random() % steps.size()];
        if (cell.x < 0 || cell.x >= pc::Field::width || cell.y < 0 || cell.y >= lines ||
            (gap & pc::Field::bit(cell)) != 0) {
            continue;
        }
        gap |= pc::Field::bit(cells.emplace_back(cell));
    }
    return gap;
}

// A field of the graph, by a random walk from the empty one. `low` keeps to the rows of a two-line clear if it can.
inline pc::Field random_field(const pc::Table& table, unsigned placed, bool low, Random& random) {
    const auto placements = pc::placements_of_every_piece(pc::Kicks{pc::usual_kicks});
    pc::Field field;
    while (field.placed() < placed) {
        std::vector<pc::Field> targets;
        for (const pc::Placements& piece : placements) {
            std::ranges::copy_if(piece.targets(field), std::back_inserter(targets),
                                 [&](pc::Field target) { return table.find(target).has_value(); });
        }
        if (low && std::ranges::min(targets) <= pc::Field::two_line_clear()) {
            std::erase_if(targets, [](pc::Field target) { return target > pc::Field::two_line_clear(); });
        }
        field = targets[random() % targets.size()];
    }
    return field;
}

}  // namespace unvex::testing
