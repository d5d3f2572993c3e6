#include <functional>

#include <unvex/core/errors.hpp>
#include <unvex/pc/check.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/pc/solver/solver.hpp>

#include "support/fixtures.hpp"

namespace unvex::pc {
namespace {

class PcCheck : public ::testing::Test {
protected:
    PcCheck() {
        Workers workers{Budget{}};
        tree = Solver{testing::pc_table()}.solve(query, {.tree = true}, workers).tree.value_or(Tree{});
    }

    void expect_fault(const std::string& fault, const std::function<void(Query&, Tree&)>& spoil) const {
        Query other_query = query;
        Tree other_tree = tree;
        spoil(other_query, other_tree);
        EXPECT_THAT([&] { return checker.check_tree(other_query, other_tree, cost); },
                    ::testing::ThrowsMessage<CheckFailure>(testing::HasSubstr(fault)));
    }

    static Tree::Node& final_list(Tree& tree) {
        return *std::ranges::find_if(tree.nodes, [](const Tree::Node& node) { return node.move_count > 1; });
    }

    static constexpr Cost cost = 20 - 13;
    Query query{.field = Field{34863182847}, .queue = read_queue("IJOS"), .bag = read_bag("IJLTZ", {})};
    Tree tree;
    Checker checker{Kicks{usual_kicks}};
};

TEST_F(PcCheck, CountsTheWinsOfASoundTree) {
    EXPECT_EQ(checker.check_tree(query, tree, cost), 13);
}

TEST_F(PcCheck, RejectsEachKindOfFault) {
    expect_fault("another field", [](Query&, Tree& bad) { bad.start = Field{}; });
    expect_fault("neither active nor held", [](Query&, Tree& bad) { bad.moves[0].piece = Piece::Z; });
    expect_fault("cannot get to its place", [](Query&, Tree& bad) { bad.moves[0].field = bad.moves[1].field; });
    expect_fault("does not reach its value", [](Query&, Tree& bad) { --bad.nodes[0].cost; });
    expect_fault("branches are not the bag",
                 [](Query&, Tree& bad) { bad.nodes[0].next[id(Piece::T)] = Tree::no_node; });
    expect_fault("branches are not the bag", [](Query& bad, Tree&) { bad.bag = Bag{}; });
    expect_fault("does not end in the perfect clear", [](Query&, Tree& bad) { --final_list(bad).move_count; });
    expect_fault("a node is missing", [](Query&, Tree& bad) { bad.nodes.pop_back(); });
    EXPECT_THROW(static_cast<void>(checker.check_tree(query, tree, cost - 1)), CheckFailure);
}

TEST_F(PcCheck, RejectsAStrategyThatPeeks) {
    // With the whole queue in sight this list wins. With the end of the queue hidden it may not be played.
    query = {.field = Field{206677983231}, .queue = read_queue("OIJL"), .bag = {}};
    Workers workers{Budget{}};
    tree = Solver{testing::pc_table()}.solve(query, {.tree = true}, workers).tree.value_or(Tree{});
    ASSERT_EQ(checker.check_tree(query, tree, 0), 1);
    expect_fault("a move has no piece", [](Query& bad, Tree&) { bad.queue.pop_back(); });
}

TEST_F(PcCheck, RejectsAFloatingOrSealedPiece) {
    EXPECT_EQ(checker.cells_of(Field{}, {Piece::I, Field{0b1111}}), 0b1111);
    EXPECT_EQ(checker.cells_of(Field{}, {Piece::I, Field{0b1111'0000000000}}), 0);
    const Field sealed{0b0000011111'0000011111'0000011111'0000010000};
    EXPECT_EQ(checker.cells_of(sealed, {Piece::I, sealed.after_filling(0b1111)}), 0);
}

}  // namespace
}  // namespace unvex::pc
