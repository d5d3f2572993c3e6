#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <unvex/slither/formats/formats.hpp>

#include "support/fixtures.hpp"
#include "support/slither_samples.hpp"

namespace unvex::testing {
namespace {

using namespace slither;

struct Read {
    std::vector<Entry> entries;
    // `line: cause`, one a line.
    std::string errors;
};

Read read(std::string_view text, std::optional<Size> task_size = std::nullopt) {
    Read result;
    read_entries(
        text, task_size,
        {.entry = [&](Entry entry) { result.entries.push_back(std::move(entry)); },
         .error =
             [&](const InputError& error) { result.errors += fmt::format("{}: {}\n", error.line(), error.what()); },
         .title = [](const Line&) {}});
    return result;
}

// Each puzzle as `RxC cells`, then the errors.
std::string summary_of(std::string_view text) {
    const Read result = read(text);
    std::string summary;
    for (const Entry& entry : result.entries) {
        summary += fmt::format("{}x{} {};", entry.puzzle.size.rows, entry.puzzle.size.cols, letters_of(entry.puzzle));
    }
    return summary + result.errors;
}

const Puzzle example = puzzle_of(3, 4, "3.3....202..");
const Marks example_solution = outline_of({1, 1, 0, 1, 0, 1, 1, 1, 0, 0, 1, 0}, example.size);

constexpr std::string_view example_drawing =
    "+-+-+ +-+\n|3  |3| |\n+-+ +-+ +\n  |    2|\n+ +-+ +-+\n 0 2| |\n+ + +-+ +\n";

TEST(SlitherFormats, ReadOnePuzzleHoweverItIsSaved) {
    for (const std::string_view text : std::initializer_list<std::string_view>{
             "3.3.\n...2\n02..\n",
             "\uFEFF3.3.\r\n...2\r\n02..",
             "My puzzle\n\n  3.3.  \n  ...2\n  02.. # last\n\n",
             "3.3.\n\n...2\n\n02..\n",
             "3 4\n3 - 3 -\n- - - 2\n0 2 - -\n",
             "3x4\n3.3.\n\n...2\n02..\n",
             "3 . 3 .\n. . . 2\n0 2 . .\n",
             "3,4,,\n3,,3,\n,,,2\n0,2,,\n,,,\n",
             "3;;3;\n;;;2\n0;2;;\n",
             "3\t\t3\t\n\t\t\t2\n0\t2\t\t\n",
             "\"3.3.\"\n\"...2\"\n\"02..\"\n",
             "3 4 3.3....202..",
             "name,rows,cols,cells\na b,3,4,3.3....202..,1\n",
             "7 3 4 3.3....202..",
             "https://puzz.link/p?slither/4/3/8dh20c",
             "pzv.jp/p.html?SLITHERLINK/4/3/8DH207/",
             "slither/4/3/3.3j202",
             "4x3t0:3a3d202b",
             "https://example.org/loopy.html#4x3t0:3a3d202b",
             "Problem\n3.3.\n...2\n02..",
             "From https://example.org/slitherlink/1\n3.3.\n...2\n02..",
             "name 4X3T0DH:3A3D202B",
             "pzprv3/slither/3/4/3 . 3 - /. . . 2 /0 2 . . /",
             "https://puzz.link/p?pzprv3/slither/3/4/3_._3_._/._._._2_/0_2_._._/",
             "begin\nauthor A\nrows 3\ncols 4\nproblem\n3 - 3 -\n- - - 2\n0 2 - -\nmoves\nZ1;\nend",
             example_drawing}) {
        EXPECT_EQ(summary_of(text), "3x4 3.3....202..;") << text;
    }
    EXPECT_EQ(read("3a3d202b\n", example.size).entries.at(0).puzzle, example);
}

TEST(SlitherFormats, TellSmallGridsFromSizesAndLists) {
    EXPECT_EQ(summary_of("2 2\n3 3\n1 1\n"), "2x2 3311;");
    EXPECT_EQ(summary_of("3 3\n2 2\n3 3\n"), "3x2 332233;");
    EXPECT_EQ(summary_of("1 1 4\n"), "1x1 4;");
    EXPECT_EQ(summary_of("1 3\n1 1 3\n"), "1x3 113;");
    EXPECT_EQ(summary_of("3  \n   \n 21\n"), "3x3 3......21;");
    EXPECT_EQ(summary_of("1 1 2\n1 2 2\n"), "2x3 112122;");
    EXPECT_EQ(summary_of("3,3,\n2,,\n,,\n,,1\n"), "3x3 2.......1;");
    EXPECT_EQ(summary_of("2.\n..\n\n.1\n..\n"), "2x2 2...;2x2 .1..;");
}

TEST(SlitherFormats, TakeNoRowOfAGridWithSpacesForAPuzzleOrASize) {
    const std::string rows = "      \n2 2 1 \n1 1 3 \n 3  2 \n1 2 33\n";
    for (const char* heading : {"", "Title\n", "5 6\n"}) {
        EXPECT_EQ(summary_of(heading + rows), "5x6 ......2.2.1.1.1.3..3..2.1.2.33;") << heading;
    }
    EXPECT_EQ(summary_of("3  2\n 1 0\n22  \n\n1  \n 2 \n  3\n"), "3x4 3..2.1.022..;3x3 1...2...3;");
    EXPECT_THAT(summary_of("1  2\n 3 x\n22  \n"), ::testing::StartsWith("2: 'x' is not a clue"));
    EXPECT_EQ(summary_of(" \n3  2\n 1 0\n22  \n  \n"), "3x4 3..2.1.022..;");
    EXPECT_EQ(summary_of("2x5\n3  2\n 1\n2x3\n 1\n2 2\n"), "2x5 3..2..1...;2x3 .1.2.2;");
    EXPECT_EQ(summary_of("1 2\n3 3\n\n2 4\n3  2\n 1  \n"), "1x2 33;2x4 3..2.1..;");
    EXPECT_EQ(summary_of("3 3\n323\n# note\n2.2\n323\n"), "3x3 3232.2323;");
    EXPECT_EQ(summary_of("2 3\n323\n# note\n222\n \n1 3\n1 2 3\n"), "2x3 323222;1x3 123;");
    EXPECT_EQ(summary_of("3,4\n3  2\n 1 0\n22\n"), "3x4 3..2.1.022..;");
    EXPECT_EQ(summary_of("  3 2 1\n3 2 1\n. . 1\n"), "3x3 321321..1;");
    EXPECT_EQ(summary_of("1 2 33\n2 1 22\n"), "1x2 33;2x1 22;");
    EXPECT_THAT(summary_of(contents_of(project_folder() / "examples/p145-mode0.txt")),
                ::testing::MatchesRegex("12x12 [0-3.]{144};"));
}

// Its text must have two rows with a gap above a clue, since otherwise it is also that of a grid in another format.
RC_GTEST_PROP(SlitherFormats, ReadAGridWithSpacesRightlyOrNotAtAll, (std::uint64_t seed, bool is_cut, bool has_size)) {
    Random random{seed};
    Puzzle puzzle =
        clued_at_random({between(5, 9, random), between(5, 9, random)}, between(1, 4, random) / 5.0, "0123", random);
    const unsigned cols = puzzle.size.cols;
    std::ranges::copy(puzzle_of(1, 4, "3.33").clues, puzzle.clues.begin() + cols);
    std::ranges::copy(puzzle_of(1, 4, ".3.3").clues, puzzle.clues.begin() + cols + cols);
    std::string text = has_size ? fmt::format("{} {}\n", puzzle.size.rows, cols) : "";
    for (unsigned row = 0; row < puzzle.size.rows; ++row) {
        const std::string cells = letters_of(puzzle, ' ').substr(std::size_t{row} * cols, cols);
        text += (is_cut ? cells.substr(0, cells.find_last_not_of(' ') + 1) : cells) + "\n";
    }
    RC_LOG(text);
    const Read result = read(text);
    if ((has_size && !is_cut) || !result.entries.empty()) {
        RC_ASSERT(result.errors.empty() && result.entries.size() == 1U && result.entries[0].puzzle == puzzle);
    } else {
        RC_ASSERT(result.errors.find("the spaces in this grid may or may not be cells") != std::string::npos);
    }
}

TEST(SlitherFormats, WriteWhatOtherProgramsDo) {
    const Entry entry{.name = "a b", .puzzle = example, .marks = example_solution};
    EXPECT_EQ(written(entry, Format::list), "a_b 3 4 3.3....202..\n");
    EXPECT_EQ(written(entry, Format::tokens), "3 4\n3 - 3 -\n- - - 2\n0 2 - -\n");
    EXPECT_EQ(written(entry, Format::url), "https://puzz.link/p?slither/4/3/8dh20c\n");
    EXPECT_EQ(written(entry, Format::loopy), "4x3t0:3a3d202b\n");
    EXPECT_EQ(written(entry, Format::drawing), example_drawing);
    EXPECT_THAT(written(entry, Format::janko), HasSubstr("[solution]\nx x - x\n- x x x\n- - x -\n[end]\n"));
    EXPECT_THAT(written(entry, Format::pzprv3),
                HasSubstr("0 0 0 0 \n1 -1 1 1 1 \n-1 1 -1 -1 1 \n-1 -1 1 1 -1 \n1 1 -1 1 \n"));
    EXPECT_EQ(summary_of("slither/4/4/dgdh2c7b"), summary_of("slither/4/4/dgdh2c71"));
}

RC_GTEST_PROP(SlitherFormats, ReadBackWhatTheyWrite, (std::uint64_t seed)) {
    Random random{seed};
    const auto format = static_cast<Format>(random() % format_names.size());
    const unsigned least = format == Format::loopy ? 3 : 1;
    const unsigned most = random() % 2 == 0 ? 4 : 30;
    std::vector<Puzzle> puzzles(between(1, 3, random));
    std::string text;
    for (Puzzle& puzzle : puzzles) {
        puzzle = clued_at_random({between(least, most, random), between(least, most, random)},
                                 between(0, 4, random) / 4.0, "01234", random);
        constexpr std::array names{"1", "first one", "slitherlink/easy/1.txt", "slither/x -/", "1x1t0:4"};
        const Entry entry{.name = names[random() % names.size()], .puzzle = puzzle};
        text += (puzzles.size() > 1 ? heading_of(entry, format) : "") + written(entry, format);
    }
    const Read result = read(text);
    RC_LOG(text);
    RC_ASSERT(result.errors.empty());
    RC_ASSERT(std::ranges::equal(result.entries, puzzles, {}, &Entry::puzzle));
}

TEST(SlitherFormats, CarryASolution) {
    const Entry entry{.name = {}, .puzzle = example, .marks = example_solution};
    for (const Format format : {Format::pzprv3, Format::janko}) {
        EXPECT_EQ(read_solution(written(entry, format), example), example_solution);
    }
    EXPECT_EQ(read_solution("1101\n0111\n0010\n", example), example_solution);
    EXPECT_EQ(read("e 3 4 3.3....202.. 110101110010").entries.at(0).marks, example_solution);
    EXPECT_EQ(enclosed_by(read_solution(example_drawing, example), example.size),
              enclosed_by(example_solution, example.size));
    EXPECT_THROW(static_cast<void>(read_solution("1101\n0111\n", example)), InputError);
    EXPECT_THROW(static_cast<void>(read_solution(example_drawing, puzzle_of(3, 4, "2.3....202.."))), InputError);
}

TEST(SlitherFormats, NameTheLineAndTheCause) {
    const std::initializer_list<std::pair<std::string_view, std::string_view>> cases{
        {"3.3.\n..2\n02..\n", "2: this row has 3 cells, but the first has 4"},
        {"3.3.\n..5.\n", "2: '5' is not a clue"},
        {"2 1 22\n. 1 .\n", "1: '22' is not a clue"},
        {"2,,\n,,\n,,1\n", "2: this row is empty"},
        {"2,,\n,1,\n", "1: the last column is empty"},
        {"ab2.\n02..\n", "1: 'ab2.' is not a row of clues"},
        {"first NaN 4 3.3....202..\n", "1: 'first NaN 4 3.3....202..' is no puzzle"},
        {"3.3.\n…2\n02..\n", "2: '\\xe2' is not a clue"},
        {"3.3.\nxoxo\n02..\n", "2: 'xoxo' is not a row of clues"},
        {"3.3.\n...2  note\n", "2: '...2  note' is not a row of clues"},
        {"3 2 3 2\n0 2 1\n", "2: this row has 3 cells"},
        {"Easy\n----\n3.3.\n", "2: this line may or may not be a row"},
        {"+-+-+\n|3 3|\n+-+-+\n|1 1|\n", "4: a row of points is missing"},
        {"323\n121\n   \n", "1: the spaces in this grid may or may not be cells"},
        {"3 5\n# note\n3  2\n 1 0\n\n", "1: the spaces in this grid may or may not be cells"},
        {"3 5\n3 3 3\n  2\n3   3\n", "1: the spaces in this grid may or may not be cells"},
        {"3a3d202b\n", "1: this looks like a task"},
        {"3.x.\n..2.\n", "1: 'x' is not a clue"},
        {"3.3.\nab2.\n02..\n", "2: 'ab2.' is not a row of clues"},
        {"3.3.\n...2\n\n02..\n", "4: the gap before this row"},
        {"4 3\n3 - 3 -\n- - - 2\n0 2 - -\n", "1: this line gives 4 rows and 3 columns, but 3 rows follow"},
        {"a 3 4 3.3....202.\n", "1: a board of 3x4 has 12 cells, but this line gives 11"},
        {"\nhttps://puzz.link/p?nurikabe/4/3/8dh", "2: this is not a puzz.link URL of plain Slitherlink"},
        {"https://puzz.link/p?tslither/4/3/8dh", "1: this is not a puzz.link URL of plain Slitherlink"},
        {"https://puzz.link/p?slither/f/4/3/8dh", "1: this URL is of a variant"},
        {"https://puzz.link/p?slither/2/2/11111", "1: the URL has a clue past the last cell"},
        {"https://puzz.link/p?slither/2000/3/", "1: a board of 3x2000 is past the limits"},
        {"4x3t1:3a3d202b", "1: this Loopy game is not on a grid of squares"},
        {"4x3t0:3a3d202", "1: the board has 12 cells, but its description covers 10"},
        {"10x10t0dh#12345", "1: this holds settings or a seed"},
        {"pzprv3\nslither\n3\n4\nf\n", "1: this file is of a variant"},
        {"pzprv3\nslither\n2\n2\n. . \n. \n", "6: this line of the clues has 1 items, not 2"},
        {"[begin]\npuzzle masyu\nsize 1\n[problem]\n-\n", "1: this text is of 'masyu'"},
        {"hello there\n", "1: 'hello there' is no puzzle"}};
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(summary_of(text), ::testing::StartsWith(std::string{message})) << text;
    }
}

TEST(SlitherFormats, GoOnAfterABadPuzzle) {
    EXPECT_THAT(summary_of("p1 2 2 33..\np2 2 2\np3 2 2 ..33\n"), ::testing::StartsWith("2x2 33..;2x2 ..33;2: "));
    EXPECT_EQ(summary_of("slither/2/1/33 slither/1/1/4"), "1x2 33;1x1 4;");
    EXPECT_EQ(summary_of("a 1 2 33\nwhat is this\nb 1 2 333\nc 1 2 .3\n"),
              "1x2 33;1x2 .3;2: 'what is this' is no puzzle in a known format\n3: a board of 1x2 has 2 cells, but this "
              "line gives 3\n");
}

// Under the sanitizers, this also shows that no reader leaves its text.
RC_GTEST_PROP(SlitherFormats, GiveOnlyWholePuzzlesFromDamagedFiles, (std::uint64_t seed)) {
    Random random{seed};
    constexpr std::string_view letters = "0123459 \n\t,+-|x/?:#._a[";
    for (unsigned round = 0; round < 50; ++round) {
        std::string text = written({.name = {}, .puzzle = example, .marks = example_solution},
                                   static_cast<Format>(random() % format_names.size()));
        for (unsigned edit = between(1, 4, random); edit > 0 && !text.empty(); --edit) {
            text.replace(random() % text.size(), random() % (random() % 8 == 0 ? 40 : 2), random() % 3,
                         letters[random() % letters.size()]);
        }
        for (const Entry& entry : read(text).entries) {
            RC_ASSERT(entry.puzzle.size.cells() > 0U && entry.puzzle.clues.size() == entry.puzzle.size.cells());
            RC_ASSERT(entry.marks.empty() || entry.marks.size() == entry.puzzle.size.edges());
        }
    }
}

}  // namespace
}  // namespace unvex::testing
