#include <unvex/pc/formats/tree_reader.hpp>

#include <charconv>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/text.hpp>

namespace unvex::pc {
namespace {

class TreeReader {
public:
    explicit TreeReader(std::string_view text) : text_{text}, rest_{without_byte_order_mark(text)} {}

    Tree read() {
        const bool is_json = takes("{");
        expect_name("init_hash", is_json);
        tree_.start = field();
        static_cast<void>(takes(is_json ? "," : ";"));
        expect_name("data", is_json);
        read_node(0);
        static_cast<void>(takes(is_json ? "}" : ";"));
        if (!trimmed(rest()).empty()) refuse("the end");
        return std::move(tree_);
    }

private:
    [[noreturn]] void refuse(std::string_view wanted) const {
        const std::string_view read = text_.substr(0, text_.size() - rest_.size());
        throw InputError{fmt::format("this is no tree_data.js: expected {}, but found {}", wanted,
                                     rest_.empty() ? "the end" : in_quotes(rest_.substr(0, 12))),
                         1 + static_cast<std::size_t>(std::ranges::count(read, '\n'))};
    }

    std::string_view rest() {
        rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n")));
        return rest_;
    }

    bool takes(std::string_view token) {
        if (!rest().starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!takes(token)) refuse(in_quotes(token));
    }

    void expect_name(std::string_view name, bool is_json) {
        expect(is_json ? fmt::format("\"{}\"", name) : name);
        expect(is_json ? ":" : "=");
    }

    std::uint64_t number(std::uint64_t most, std::string_view what) {
        std::uint64_t value = 0;
        const std::string_view digits = rest();
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
        if (error != std::errc{} || value > most) refuse(what);
        rest_.remove_prefix(static_cast<std::size_t>(end - digits.begin()));
        return value;
    }

    Field field() { return Field{number(Field::four_line_clear().hash(), "a field's hash")}; }
    Cost cost() { return number(~Cost{0}, "a cost"); }

    void read_move(Tree::Node& node, unsigned depth) {
        if (depth + node.move_count++ >= Field::pieces_to_fill) refuse("no more than ten moves");
        const Field after = field();
        expect(",");
        tree_.moves.push_back({static_cast<Piece>(number(piece_count - 1, "a piece from 0 to 6")), after});
    }

    void read_ending(Tree::Node& node, unsigned depth) {
        node.cost = cost();
        for (expect("]"); takes(","); expect("]")) {
            expect("[");
            read_move(node, depth);
        }
    }

    void read_branches(Tree::Node& node, unsigned depth) {
        read_move(node, depth);
        expect(",");
        node.cost = cost();
        expect(",");
        for (const Piece piece : all_pieces) {
            expect(piece == all_pieces.front() ? "[" : ",");
            if (!takes("null")) node.next[id(piece)] = read_node(depth + 1);
        }
        if (!node.branches()) refuse("a branch");
        expect("]");
    }

    std::uint32_t read_node(unsigned depth) {
        const std::size_t index = tree_.nodes.size();
        tree_.nodes.emplace_back();
        Tree::Node node{.first_move = static_cast<std::uint32_t>(tree_.moves.size())};
        expect("[");
        if (takes("-1")) {
            for (const std::string_view token : {",", "-1", ","}) expect(token);
            node.cost = cost();
        } else if (takes("[")) {
            read_ending(node, depth);
        } else {
            read_branches(node, depth);
        }
        expect("]");
        tree_.nodes[index] = node;
        return static_cast<std::uint32_t>(index);
    }

    std::string_view text_;
    std::string_view rest_;
    Tree tree_;
};

}  // namespace

Tree read_hydra_tree(std::string_view text) {
    return TreeReader{text}.read();
}

}  // namespace unvex::pc
