// The three ways to find moves, and the tiling test, against each other.

#include <unvex/pc/check.hpp>
#include <unvex/pc/table/successors.hpp>

#include "pc/reference.hpp"
#include "support/fixtures.hpp"
#include "support/pc_samples.hpp"

namespace unvex::pc {
namespace {

// Cells at random make the overhangs and pockets where kicks matter.
Field ragged_field(Random& random) {
    std::uint64_t cells = random();
    if (random() % 2 == 0) cells |= random();
    cells &= random();
    return Field{cells & Field::four_line_clear().hash()}.after_filling(0);
}

TEST(PcRules, ClearedLinesMoveToTheBottom) {
    const Field before{0b1111110000'1111100000'1111110000'1111110001};
    EXPECT_EQ(before.after_filling(0b1111'0000000000).hash(), 1083372980223U);
    EXPECT_EQ(Field{0b1111111111'0000000001'1111111111'0000000010}.after_filling(0).hash(),
              0b0000000001'0000000010'1111111111'1111111111U);
}

TEST(PcRules, BagsRefill) {
    EXPECT_EQ(Bag{}.sequences(4), 840);
    EXPECT_EQ(Bag{PieceSet{Piece::Z}}.sequences(4), 210);
    EXPECT_EQ(Bag{}.sequences(9), 211680);
    EXPECT_EQ(Bag{PieceSet{Piece::Z}}.after_drawing(Piece::Z), Bag{});
}

TEST(PcMoves, MasksAndCheckerAgreeWithTheReference) {
    Random random{2};
    const auto placements = placements_of_every_piece(Kicks{usual_kicks});
    const Checker checker{Kicks{usual_kicks}};
    for (int round = 0; round < 1500; ++round) {
        const Field field = ragged_field(random);
        for (const Piece piece : all_pieces) {
            const std::vector<Field> expected = reference::targets(field, piece);
            ASSERT_EQ(placements[id(piece)].targets(field), expected) << field.hash() << ' ' << id(piece);
            // The checker is offered every place where the piece fits, whether it can get there or not.
            for (unsigned facing = 0; facing < orientation_count; ++facing) {
                placements[id(piece)].for_each_target(field, facing, Field::four_line_clear().hash(),
                                                      [&](Field target) {
                                                          EXPECT_EQ(checker.cells_of(field, {piece, target}) != 0,
                                                                    std::ranges::binary_search(expected, target))
                                                              << field.hash() << ' ' << target.hash();
                                                      });
            }
        }
    }
}

TEST(PcMoves, BatchesKeepEveryMoveOfTheGraphOnEveryProcessor) {
    Random random{3};
    const Table& table = testing::pc_table();
    std::vector<NumberedField> fields;
    while (fields.size() < 301) {
        fields.emplace_back(table.field_at(between(0, table.summary().fields - 1, random)), 0);
    }
    for (const InstructionSet instructions : testing::supported_instruction_sets()) {
        const TargetLists<Field> lists = Successors{Kicks{usual_kicks}, instructions}.candidates(fields);
        for (std::size_t source = 0; source < fields.size(); ++source) {
            for (const Piece piece : all_pieces) {
                std::vector<Field> possible = reference::targets(fields[source].field(), piece);
                const std::vector<Field> found(lists.of(source, piece).begin(), lists.of(source, piece).end());
                EXPECT_THAT(found, ::testing::Each(::testing::AnyOfArray(possible)));
                std::erase_if(possible, [&](Field target) { return !table.find(target); });
                EXPECT_THAT(found, ::testing::IsSupersetOf(possible));
            }
        }
    }
}

TEST(PcTiling, AllowsPiecesSplitByAClearButNotWalledOffCells) {
    const TilingTest tiling;
    EXPECT_TRUE(tiling.passes(Field{}));
    EXPECT_TRUE(tiling.passes(Field{0b1111110000'1111111111'1111111111'1111111111}));
    EXPECT_TRUE(tiling.passes(Field{0b1111001111'0000111111'1111001111'1111111111}));
    EXPECT_FALSE(tiling.passes(Field{0b0111111000'1111111111'1111111111'1111111111}));
}

}  // namespace
}  // namespace unvex::pc
