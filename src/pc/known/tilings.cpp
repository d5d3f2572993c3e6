#include <unvex/pc/known/tilings.hpp>

#include <algorithm>
#include <utility>

#include <tsl/robin_map.h>

namespace unvex::pc {
namespace {

constexpr std::size_t steps_per_check = 1 << 14;
constexpr std::size_t most_cells = std::size_t{most_lines} * Field::width;

// The collections of pieces that some queue holds, numbered, with the empty one first.
class Stocks {
public:
    static constexpr std::uint32_t none = ~0U;

    explicit Stocks(const Queues& queues) {
        number_of(0);
        for (const Queue queue : queues.all) number_of(counts_of(queue, queues.length));
    }

    [[nodiscard]] std::size_t size() const { return with_one_more_.size(); }
    [[nodiscard]] const PerPiece<std::uint32_t>& with_one_more(std::uint32_t stock) const {
        return with_one_more_[stock];
    }

private:
    std::uint32_t number_of(Counts counts) {
        const auto [entry, is_new] = numbers_.try_emplace(counts, static_cast<std::uint32_t>(size()));
        const std::uint32_t number = entry->second;
        if (!is_new) return number;
        with_one_more_.emplace_back().fill(none);
        for (const Piece piece : all_pieces) {
            if (count_of(piece, counts) == 0) continue;
            const std::uint32_t smaller = number_of(counts - one(piece));
            with_one_more_[smaller][id(piece)] = number;
        }
        return number;
    }

    tsl::robin_map<Counts, std::uint32_t, FieldHash> numbers_;
    std::vector<PerPiece<std::uint32_t>> with_one_more_;
};

// Column by column, so that few ways to fill the first columns differ in what they leave.
unsigned first_of(std::uint64_t cells) {
    return static_cast<unsigned>(std::countr_zero(cells & right_column << std::countr_zero(columns_of(cells))));
}

// At the right wall, with its rows spread over those of `rows`.
Tile spread(Piece piece, unsigned facing, std::uint64_t shape, unsigned rows) {
    const auto lowest = static_cast<unsigned>(std::countr_zero(rows));
    const unsigned skipped = (std::bit_ceil(rows + 1) - (1U << lowest)) & ~rows;
    Tile tile{0,
              0,
              0,
              shape,
              0,
              piece,
              static_cast<std::uint8_t>(facing),
              static_cast<std::uint8_t>(lowest),
              0,
              static_cast<std::uint8_t>(skipped)};
    for (unsigned y = 0; y < most_lines; ++y) {
        tile.shadow |= tile.shape << Field::width * y & Field::with_full_rows(most_lines).hash();
        if ((skipped >> y & 1) != 0) tile.earlier_than |= std::uint64_t{rows} << 8 * y;
        if ((rows >> y & 1) == 0) continue;
        tile.later_than |= std::uint64_t{skipped} << 8 * y;
        tile.cells |= (shape & Field::bottom_row) << Field::width * y;
        shape >>= Field::width;
    }
    return tile;
}

std::uint64_t beneath(const Tile& tile) {
    return tile.cells >> Field::width & ~tile.cells;
}

bool floats(const Tile& tile, std::uint64_t filled) {
    return tile.row > 0 && (beneath(tile) & filled) == 0;
}

class Tiler {
public:
    using Visit = std::function<bool(std::span<const Tile* const>)>;

    Tiler(const Task& task, const PerPiece<TallPlacements>& placements, const Queues& queues, const Budget& budget)
        : task_{task}, budget_{budget}, stocks_{queues}, most_pieces_{queues.length} {
        for (const Piece piece : all_pieces) {
            for (unsigned facing = 0; facing < orientation_count; ++facing) {
                if (stocks_.with_one_more(0)[id(piece)] == Stocks::none || !placements[id(piece)].looks_new(facing)) {
                    continue;
                }
                add_tiles(piece, facing, placements[id(piece)].cells_of(facing));
            }
        }
        // Backwards through the order of first_of().
        std::uint64_t reach = 0;
        for (std::size_t place = most_cells; place-- > 0;) {
            const std::size_t cell = place % most_lines * Field::width + place / most_lines;
            for (const Tile& tile : tiles_[cell]) reach |= tile.cells;
            out_of_reach_[cell] = task.margin & ~reach;
        }
    }

    void run(const Visit& visit) {
        const Node root = node_for(task_.filled, most_pieces_);
        if (root != dead) walk(root, 0, 0, visit);
    }

private:
    // The index of its first edge. Its edges end with one that has no tile.
    using Node = std::uint32_t;
    static constexpr Node finished = 0;
    static constexpr Node dead = ~0U;

    struct Edge {
        const Tile* tile;
        Node next;
        Piece piece;
    };

    void add_tiles(Piece piece, unsigned facing, std::uint64_t shape) {
        const std::uint64_t usable = task_.required | task_.margin;
        const unsigned can_clear = Remains{usable | task_.filled, task_.lines}.cleared;
        const auto height = static_cast<int>(std::bit_width(shape) + Field::width - 1) / Field::width;
        const auto width = static_cast<int>(std::bit_width(columns_of(shape)));
        for (unsigned rows = 1; rows < 1U << task_.lines; ++rows) {
            if (std::popcount(rows) != height) continue;
            Tile tile = spread(piece, facing, shape, rows);
            for (; tile.column + width <= Field::width && (tile.skipped & ~can_clear) == 0; ++tile.column) {
                if ((tile.cells & ~usable) == 0) {
                    const std::uint64_t required = tile.cells & task_.required;
                    (required == 0 ? props_ : tiles_[first_of(required)]).push_back(tile);
                }
                for (std::uint64_t* cells : {&tile.cells, &tile.shape, &tile.shadow}) *cells <<= 1;
            }
        }
    }

    void count_step() {
        if (++steps_ % steps_per_check != 0) return;
        budget_.check();
        budget_.require_memory(3 * (nodes_.bucket_count() * 24 + edges_.size() * sizeof(Edge)), "listing the tilings");
    }

    // Builds the graph of the ways to go on, with the dead ends left out. Cells of the margin that no later tile can
    // use count as filled, so that ways which differ only there share a node.
    Node node_for(std::uint64_t filled, unsigned pieces_left) {
        const std::uint64_t open = task_.required & ~filled;
        if (open == 0) return finished;
        // Sound: a piece fills four cells at most, and no queue has more pieces.
        if (std::cmp_greater(std::popcount(open), cells_per_piece * pieces_left)) return dead;
        const unsigned cell = first_of(open);
        filled |= out_of_reach_[cell];
        const auto free_cells = static_cast<unsigned>(std::popcount((open | task_.margin) & ~filled));
        pieces_left = std::min(pieces_left, free_cells / unsigned{cells_per_piece});
        const std::uint64_t key = filled | std::uint64_t{pieces_left} << most_cells;
        if (const auto known = nodes_.find(key); known != nodes_.end()) return known->second;
        count_step();
        const std::size_t first = waiting_.size();
        for (const Tile& tile : tiles_[cell]) {
            if ((tile.cells & filled) != 0) continue;
            if (const Node next = node_for(filled | tile.cells, pieces_left - 1); next != dead) {
                waiting_.push_back({&tile, next, tile.piece});
            }
        }
        const Node node = waiting_.size() == first ? dead : static_cast<Node>(edges_.size());
        if (node != dead) {
            edges_.insert(edges_.end(), waiting_.begin() + static_cast<std::ptrdiff_t>(first), waiting_.end());
            edges_.push_back({});
            waiting_.resize(first);
        }
        return nodes_[key] = node;
    }

    // Sound: no play clears each of two rows before the other.
    bool walk(Node node, std::uint32_t stock, std::uint64_t earlier_than, const Visit& visit) {
        count_step();
        if (node == finished) return props_.empty() ? visit(chosen_) : prop_up(stock, visit);
        const PerPiece<std::uint32_t>& stocks = stocks_.with_one_more(stock);
        for (const Edge* edge = &edges_[node]; edge->tile != nullptr; ++edge) {
            if (stocks[id(edge->piece)] == Stocks::none || (edge->tile->later_than & earlier_than) != 0) continue;
            chosen_.push_back(edge->tile);
            if (!walk(edge->next, stocks[id(edge->piece)], earlier_than | edge->tile->earlier_than, visit)) {
                return false;
            }
            chosen_.pop_back();
        }
        return true;
    }

    // Tries each prop under the first piece that floats. Once tried, a prop is barred, so that no set comes twice.
    //
    // Sound: a piece rests on the floor or on a cell beneath it, and a row that has been cleared there was full.
    bool prop_up(std::uint32_t stock, const Visit& visit) {
        count_step();
        std::uint64_t filled = task_.filled;
        for (const Tile* tile : chosen_) filled |= tile->cells;
        const auto floats_without = [&](std::uint64_t cells) {
            return [=](const Tile* tile) { return tile->cells != cells && floats(*tile, filled & ~cells); };
        };
        const auto floating = std::ranges::find_if(chosen_, floats_without(0));
        if (floating == chosen_.end()) {
            const auto is_needed = [&](const Tile* tile) {
                return (tile->cells & task_.required) != 0 || std::ranges::any_of(chosen_, floats_without(tile->cells));
            };
            return !std::ranges::all_of(chosen_, is_needed) || visit(chosen_);
        }
        const std::uint64_t wanted = beneath(**floating);
        const std::size_t barred_before = barred_.size();
        for (const Tile& prop : props_) {
            const std::uint32_t with_prop = stocks_.with_one_more(stock)[id(prop.piece)];
            if ((prop.cells & wanted) == 0 || (prop.cells & filled) != 0 || with_prop == Stocks::none) continue;
            if (std::ranges::find(barred_, &prop) != barred_.end()) continue;
            chosen_.push_back(&prop);
            if (!prop_up(with_prop, visit)) return false;
            chosen_.pop_back();
            barred_.push_back(&prop);
        }
        barred_.resize(barred_before);
        return true;
    }

    const Task& task_;
    const Budget& budget_;
    Stocks stocks_;
    unsigned most_pieces_;
    // By their first required cell, and what of the margin neither those nor later ones touch.
    std::array<std::vector<Tile>, most_cells> tiles_;
    std::array<std::uint64_t, most_cells> out_of_reach_{};
    std::vector<Tile> props_;
    std::vector<const Tile*> barred_;
    tsl::robin_map<std::uint64_t, Node, FieldHash> nodes_;
    std::vector<Edge> edges_{Edge{}};
    std::vector<Edge> waiting_;
    std::vector<const Tile*> chosen_;
    std::size_t steps_ = 0;
};

}  // namespace

void for_each_tiling(const Task& task, const PerPiece<TallPlacements>& placements, const Queues& queues,
                     const Budget& budget, const std::function<bool(std::span<const Tile* const>)>& visit) {
    Tiler{task, placements, queues, budget}.run(visit);
}

}  // namespace unvex::pc
