#include <algorithm>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <unvex/core/errors.hpp>
#include <unvex/stones/formats/batch.hpp>
#include <unvex/stones/formats/boards.hpp>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

using namespace stones;

// Each board as a contest entry or its fault, or else the error.
std::string summary_of(std::string_view text) {
    std::string summary;
    try {
        for (const WrittenBoard& board : read_boards(text)) {
            const std::optional<Fault> fault = first_fault(board.stones);
            summary += (fault ? fault->cause : written(board_of(board.stones), Format::contest)) + ";";
        }
    } catch (const InputError& error) {
        return fmt::format("{}: {}", error.line(), error.what());
    }
    return summary;
}

TEST(StonesFormats, ReadOneBoardHoweverItIsSaved) {
    for (const std::string_view text :
         {"1 . .\n3 2 .\n. . 1\n", "\uFEFFMy board\r\n\r\n . . . .\r\n . 1 . .\r\n . 3 2 .\r\n\r\n . . . 1\r\n",
          "Area 9, Solution 1, AroundOnes 4\n001 000 000\n003 002 000\n000 000 001\n",
          "+---+---+---+\n| 1 |   |   |\n+---+---+---+\n| 3 | 2 |   |\n+---+---+---+\n|   |   | 1 |\n+---+---+---+\n",
          "1,,\n3,2,\n,,1\n", "a(2) = 3\n1 . .\n3 2 .\n. . 1\nFound (2020)\n", "|1| | |\n|-|-|-|\n|3|2| |\n| | |1|\n",
          "n=2\n(1),(3,2),(-2,1)", "1\t\t\n3\t2\t\n\t\t1\n", "(1), (3,\n2),\n(0, -1,1)", "(0: 1),(0: 3, 2),(2: 1)",
          "Best (so far)\n2 ones reach 3, best-found: (1),(3,2),(-2,1)\n"}) {
        EXPECT_EQ(summary_of(text), "(1),(3,2),(-2,1);") << text;
    }
}

TEST(StonesFormats, ReadBackSeveralBoardsInEveryFormat) {
    const Board board = with_spare_ones({{{0, 0}, {2, 2}}, {{1, 1}, {1, 0}}}, 4);
    const std::string entry = written(board, Format::contest);
    EXPECT_EQ(entry, "(1),(3,2),(-2,1),(-1),(-1),(1,-2,1)");
    for (std::size_t index = 0; index < format_names.size(); ++index) {
        const auto format = static_cast<Format>(index);
        EXPECT_EQ(summary_of(fmt::format("{0}{1}{0}\n", written(board, format), separator_of(format))),
                  fmt::format("{0};{0};", entry))
            << format_names[index];
    }
}

TEST(StonesFormats, NameTheFirstWrongNumber) {
    EXPECT_EQ(summary_of("1 4 .\n3 2 .\n. . 1\n"), "4 at row 1, column 2 has smaller neighbours that add up to 6;");
    EXPECT_EQ(summary_of("1 3 .\n3 2 .\n. . 1\n"), "3 is at row 1, column 2 and again at row 2, column 1;");
    EXPECT_EQ(summary_of("1 . .\n3 2 .\n5 . 1\n"), "4 is missing, though 5 is there;");
    EXPECT_EQ(summary_of(". .\n"), "there is no 1;");
}

TEST(StonesFormats, NameTheLineAndTheCause) {
    EXPECT_EQ(summary_of("1 . .\n3 2\n"), "2: this row has 2 cells, but the first has 3");
    EXPECT_THAT(summary_of("1 . .\n3 z2 .\n"), HasSubstr("2: 'z2' is not a number"));
    EXPECT_THAT(summary_of("(1),\n(3,2"), HasSubstr("2: the file ends within a row"));
    EXPECT_THAT(summary_of("(1),(3,two),(1)"), HasSubstr("1: 'two' is not a number"));
    EXPECT_THAT(summary_of("(1,-1,1),\n(-1,2),\n(-1,9) last row"), HasSubstr("3: 'last' stands outside"));
    EXPECT_THAT(summary_of("(1,,1),(,2)"), HasSubstr("1: a cell is missing"));
    EXPECT_THAT(summary_of("(1,0,1)\n(0,2)"), HasSubstr("2: a comma is missing"));
    EXPECT_THAT(summary_of("\n"), HasSubstr("there is no board"));
}

TEST(StonesFormats, ReadPlacements) {
    EXPECT_EQ(read_placement("(010, -3); (+2,4294967296)"), (std::vector<Cell>{{10, -3}, {2, 4'294'967'296}}));
    for (const char* line : {"1 2 3", "1 2 1 2", "1 2.5", "0,,,2", "+-2 0", "1 99999999999999999999"}) {
        EXPECT_THROW(static_cast<void>(read_placement(line)), InputError) << line;
    }
}

TEST(StonesRules, GiveOneCanonicalFormToAllImages) {
    const Board board{{{0, 0}, {2, 1}}, {{1, 1}, {0, 1}}};
    for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry) {
        const auto image = [&](Cell cell) { return turned(cell, symmetry) + Cell{5, -9}; };
        EXPECT_EQ(canonical({{image({2, 1}), image({0, 0})}, {image({1, 1}), image({0, 1})}}), canonical(board));
    }
    EXPECT_NE(canonical({board.ones, {{1, 1}, {2, 2}}}), canonical(board));
}

}  // namespace
}  // namespace unvex::testing
