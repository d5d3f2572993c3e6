#include <unvex/pc/picture.hpp>

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <unvex/pc/formats/notation.hpp>

namespace unvex::pc {
namespace {

constexpr int side = 28;

// Writes a tree as a list of steps, with equal subtrees once, which makes a large tree many times smaller. A step is
// `[wins, cost, piece, cells, next]`. It has no piece if the game is over, one next step if all is in sight, and else
// one for each piece, or -1.
class StepList {
public:
    StepList(const Tree& tree, const Query* query, const Checker& checker, const Budget& budget)
        : tree_{tree}, checker_{checker}, budget_{budget} {
        const Tree::Node& root = tree.nodes.front();
        const auto in_bag = piece_count - static_cast<std::size_t>(std::ranges::count(root.next, Tree::no_node));
        // Only the size of the bag matters.
        bag_ = query != nullptr ? query->bag : Bag{PieceSet{(1U << in_bag) - 1}};
        hidden_ = query != nullptr ? query->hidden() : reveals_below(root);
        const Step first = add(root, tree.start, 0);
        is_weighted_ = root.cost != sequences(0) - first.wins;
    }

    [[nodiscard]] std::string json_fields() const {
        std::vector<std::uint32_t> totals(hidden_ + 1);
        for (unsigned depth = 0; depth <= hidden_; ++depth) totals[depth] = sequences(depth);
        return fmt::format(R"("weighted":{},"totals":[{}],"steps":[{}])", is_weighted_, fmt::join(totals, ","), steps_);
    }

private:
    struct Step {
        std::int64_t number;
        std::uint32_t wins;
    };

    struct MoveHash {
        std::size_t operator()(const std::pair<std::uint64_t, std::uint64_t>& key) const {
            return (key.first * 0x9e3779b97f4a7c15 ^ key.second) * 0xd6e8feb86659fd93 >> 32;
        }
    };

    [[nodiscard]] unsigned reveals_below(const Tree::Node& node) const {
        unsigned reveals = 0;
        for (const std::uint32_t next : node.next) {
            if (next != Tree::no_node) reveals = std::max(reveals, 1 + reveals_below(tree_.nodes[next]));
        }
        return reveals;
    }

    [[nodiscard]] std::uint32_t sequences(unsigned depth) const {
        return bag_.sequences(hidden_) / bag_.sequences(depth);
    }

    std::uint64_t cells_of(Field field, Move move) {
        const auto [entry, is_new] = cells_.try_emplace({field.hash(), move.field.hash() << 3 | id(move.piece)});
        if (is_new) entry.value() = checker_.cells_of(field, move);
        if (entry->second != 0) return entry->second;
        throw InputError{fmt::format("with these kicks, no {} leads from field {} to field {}", letter_of(move.piece),
                                     field.hash(), move.field.hash())};
    }

    Step add(std::string text, std::uint32_t wins) {
        const auto [entry, is_new] = numbers_.try_emplace(std::move(text), static_cast<std::int64_t>(numbers_.size()));
        if (is_new) {
            steps_.append(steps_.empty() ? "" : ",").append(entry->first);
            budget_.check();
        }
        return {entry->second, wins};
    }

    Step add_move(Field field, Move move, Cost cost, std::span<const std::int64_t> next, std::uint32_t wins) {
        return add(
            fmt::format("[{},{},{},{},[{}]]", wins, cost, id(move.piece), cells_of(field, move), fmt::join(next, ",")),
            wins);
    }

    Step add_ending(std::span<const Move> moves, Field field, Cost cost, unsigned depth) {
        if (!moves.empty()) {
            const Step rest = add_ending(moves.subspan(1), moves[0].field, cost, depth);
            return add_move(field, moves[0], cost, {&rest.number, 1}, rest.wins);
        }
        const bool is_won = field == Field::four_line_clear() || (field == Field::two_line_clear() && cost == 0);
        const std::uint32_t wins = is_won ? sequences(depth) : 0;
        return add(fmt::format("[{},{}]", wins, cost), wins);
    }

    Step add(const Tree::Node& node, Field field, unsigned depth) {
        const std::span<const Move> moves = tree_.moves_of(node);
        if (!node.branches()) return add_ending(moves, field, node.cost, depth);
        PerPiece<std::int64_t> next{};
        std::uint32_t wins = 0;
        unsigned branches = 0;
        for (const Piece piece : all_pieces) {
            const std::uint32_t child = node.next[id(piece)];
            const Step step = child == Tree::no_node ? Step{-1, 0} : add(tree_.nodes[child], moves[0].field, depth + 1);
            next[id(piece)] = step.number;
            wins += step.wins;
            branches += child == Tree::no_node ? 0 : 1;
        }
        if (branches != bag_.size_after(depth)) throw InputError{"the branches of this tree are not those of a 7-bag"};
        return add_move(field, moves[0], node.cost, next, wins);
    }

    const Tree& tree_;
    const Checker& checker_;
    const Budget& budget_;
    Bag bag_;
    unsigned hidden_ = 0;
    bool is_weighted_ = false;
    tsl::robin_map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t, MoveHash> cells_;
    tsl::robin_map<std::string, std::int64_t> numbers_;
    std::string steps_;
};

}  // namespace

picture::Drawing picture_of(Grid grid, int least_rows, const std::optional<Placement>& placing) {
    if (placing) grid.paint(*placing);
    const int rows = std::max(least_rows, grid.height());
    picture::Drawing drawing{"field",
                             fmt::format("A field, from the top: {}", fmt::join(grid.drawing(rows), " ")),
                             {-2, -2 - rows * side, Field::width * side + 4, rows * side + 4},
                             side};
    for (int place = 0; place < rows * Field::width; ++place) {
        const Point cell{place % Field::width, place / Field::width};
        const char colour = grid[cell];
        const bool is_new = placing && std::ranges::count(placing->cells, cell) > 0;
        const bool is_piece = colour != empty_cell && colour != grey_cell;
        drawing.shapes.add("<g data-piece='{}' class='{}' transform='translate({} {})'>", colour, is_new ? "new" : "",
                           cell.x * side, -(cell.y + 1) * side);
        drawing.shapes.add("<rect x='1' y='1' width='26' height='26' rx='3'/><text x='14' y='19'>{}</text></g>",
                           is_piece ? colour : ' ');
    }
    return drawing;
}

picture::Figure picture_of(const Tree& tree, const Query* query, const Checker& checker, const Budget& budget) {
    return {.drawing = picture_of(Grid{tree.start.hash()}, Field::height),
            .viewer = "unvex-tree",
            .data = fmt::format(R"({{"field":{},"queue":"{}",{}}})", tree.start.hash(),
                                query != nullptr ? letters_of(query->queue) : "",
                                StepList{tree, query, checker, budget}.json_fields())};
}

}  // namespace unvex::pc
