#include <unvex/pc/formats/hydra_tree.hpp>

#include <iterator>

#include <fmt/compile.h>

namespace unvex::pc {
namespace {

void append_node(fmt::memory_buffer& text, const Tree& tree, const Tree::Node& node) {
    const fmt::appender end{text};
    const std::span<const Move> moves = tree.moves_of(node);
    if (moves.empty()) {
        fmt::format_to(end, FMT_COMPILE("[-1,-1,{}"), node.cost);
    } else if (node.branches()) {
        fmt::format_to(end, FMT_COMPILE("[{},{},{},"), moves[0].field.hash(), id(moves[0].piece), node.cost);
        for (const Piece piece : all_pieces) {
            text.push_back(piece == all_pieces.front() ? '[' : ',');
            const std::uint32_t next = node.next[id(piece)];
            if (next == Tree::no_node) {
                text.append(std::string_view{"null"});
            } else {
                append_node(text, tree, tree.nodes[next]);
            }
        }
        text.push_back(']');
    } else {
        fmt::format_to(end, FMT_COMPILE("[[{}]"), node.cost);
        for (const Move move : moves) fmt::format_to(end, FMT_COMPILE(",[{},{}]"), move.field.hash(), id(move.piece));
    }
    text.push_back(']');
}

std::string root_text(const Tree& tree) {
    fmt::memory_buffer text;
    append_node(text, tree, tree.nodes.front());
    return fmt::to_string(text);
}

}  // namespace

std::string hydra_tree_text(const Tree& tree) {
    return fmt::format("init_hash={}\ndata={}", tree.start.hash(), root_text(tree));
}

std::string hydra_tree_json(const Tree& tree) {
    return fmt::format("{{\"init_hash\":{},\"data\":{}}}\n", tree.start.hash(), root_text(tree));
}

}  // namespace unvex::pc
