#include <csignal>
#include <thread>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <unvex/core/text.hpp>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

using Json = nlohmann::json;

std::vector<Json> objects_in(const Outcome& outcome) {
    std::vector<Json> objects;
    for (const Line& line : lines_of(outcome.out)) objects.push_back(Json::parse(line.text));
    return objects;
}

class Slither : public ProgramTest {
protected:
    [[nodiscard]] Json answer(const std::string& arguments, std::string_view input = "") const {
        return objects_in(shell("unvex slither " + arguments + " --json", input)).at(0);
    }

    // Expects each line's answer to have a field that equals its fifth column.
    void expect_table(const std::string& verb, const std::filesystem::path& table, const std::string& field) const {
        const std::string text = contents_of(table);
        const std::vector<Line> lines = lines_of(text);
        const std::vector<Json> answers = objects_in(shell("unvex slither " + verb + " - --json", text));
        ASSERT_EQ(answers.size(), lines.size() - 1);
        for (std::size_t index = 0; index < answers.size(); ++index) {
            const std::vector<std::string_view> words = words_of(lines[index + 1].text);
            EXPECT_EQ(answers[index]["name"], words[0]);
            EXPECT_EQ(answers[index][field], words[4]) << words[0];
            EXPECT_EQ(answers[index].value("verdict", "unique"), "unique") << words[0];
        }
    }
};

TEST_F(Slither, CountsTheOracleBoards) {
    if (!exists(shared_folder() / "slither")) GTEST_SKIP() << "no ../shared";
    expect_table("count", shared_folder() / "slither/counts.tsv", "count");
}

TEST_F(Slither, SolvesThePublishedPuzzles) {
    if (!exists(shared_folder() / "slither")) GTEST_SKIP() << "no ../shared";
    expect_table("solve", shared_folder() / "slither/puzzles.tsv", "inside");
}

TEST_F(Slither, AnswersABatchInOrderAndPastItsBadLines) {
    const Outcome outcome =
        shell("unvex slither solve - --json", "one 3 4 3.3....202..\nbad 2 2 33\nnone 1 3 4.4\nmany 2 2 ....\n");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("standard input:2: a board of 2x2 has 4 cells"));
    const std::vector<Json> answers = objects_in(outcome);
    ASSERT_EQ(answers.size(), 3);
    EXPECT_EQ(answers[0]["verdict"], "unique");
    EXPECT_EQ(answers[0]["inside"], "110101110010");
    EXPECT_EQ(answers[0]["status"], "proved");
    EXPECT_EQ(answers[1]["verdict"], "none");
    EXPECT_EQ(answers[2]["verdict"], "multiple");
    EXPECT_NE(answers[2]["inside"], answers[2]["second"]);
}

TEST_F(Slither, CountsExactlyOrUpToACap) {
    EXPECT_EQ(answer("count 'puzz.link/p?slither/9/9/'")["count"], "27359264067916806101");
    EXPECT_EQ(answer("count 'puzz.link/p?slither/9/9/' --cap 1000000000000")["count"], "1000000000000");
    EXPECT_EQ(answer("count 'puzz.link/p?slither/100/100/' --cap 6")["count"], "6");
    EXPECT_EQ(answer("count 'puzz.link/p?slither/40/40/' --cap 1000000000")["count"], "1000000000");
    EXPECT_EQ(answer("count - --cap 20", "..\n..\n")["count"], "13");
    EXPECT_EQ(objects_in(shell("unvex slither list - --json", "..\n..\n")).size(), 13);
}

TEST_F(Slither, RefusesWhatItCannotDo) {
    expect_refusal(R"(printf '   3\n   2\n 1  \n' | unvex slither solve -)", 2, "may or may not be cells");
    expect_refusal("unvex slither solve /dev/null", 2, "there is no puzzle in it");
    expect_refusal("unvex slither solve missing.txt", 2, "cannot read missing.txt");
    expect_refusal("unvex slither count 3x3t0:i --cap 0", 2, "--cap");
    expect_refusal("unvex slither count 'puzz.link/p?slither/16/16/' --memory 20", 3, "the memory limit was reached");
    expect_refusal("unvex slither count 'puzz.link/p?slither/30/30/'", 3, "the memory limit was reached");
    expect_refusal("unvex slither count 'puzz.link/p?slither/300/300/'", 3, "a side of at most");
    expect_refusal("unvex slither count 'puzz.link/p?slither/17/1000/' --time 0.2", 3, "the time limit was reached");
    expect_refusal("unvex slither generate --size 5x6 --symmetry quarter-turn", 2, "square board");
    expect_refusal("unvex slither generate --size 1x1 --difficulty hard", 2, "found no puzzle");
    expect_refusal("unvex slither generate --size 5x5 --difficulty fiendish", 2, "none of easy, normal, tricky, hard");
    expect_refusal("unvex slither minimize 3x3t0:i", 2, "several solutions");
    expect_refusal("unvex slither verify 3x3t0:i", 2, "no solution to check");
}

TEST_F(Slither, GeneratesTheSamePuzzlesOnAnyThreads) {
    const std::string generate = "unvex slither generate --size 6x9 --difficulty tricky --count 8 --seed 5 ";
    const Outcome puzzles = shell(generate + "--json --threads 1");
    EXPECT_EQ(shell(generate + "--json --threads 2").out, puzzles.out);
    EXPECT_EQ(objects_in(puzzles).at(7)["cols"], 9);
    for (const char* output : {"", "--json", "--format plain", "--format url"}) {
        const std::vector<Json> ratings = objects_in(shell(generate + output + " | unvex slither rate - --json"));
        EXPECT_EQ(ratings.size(), 8) << output;
        for (const Json& rating : ratings) EXPECT_EQ(rating["difficulty"], "tricky");
    }
}

TEST_F(Slither, MinimizesAsFarAsTheTimeAllows) {
    ASSERT_EQ(shell("unvex slither generate --size 60 --difficulty easy --seed 1 > big").status, 0);
    const Json cut_short = answer("minimize big --time 1 --seed 1");
    EXPECT_EQ(cut_short["status"], "best-found");
    EXPECT_GT(cut_short["dropped"], 0);
    EXPECT_EQ(answer("solve -", cut_short.dump())["verdict"], "unique");
    EXPECT_EQ(answer("minimize -", "3 4 3.3....202..")["status"], "proved");
}

TEST_F(Slither, NamesWhatASolutionBreaks) {
    write_file(folder / "puzzle", "3.3.\n...2\n02..\n");
    const auto verify = [&](std::string_view solution) { return shell("unvex slither verify puzzle -", solution); };
    EXPECT_EQ(verify("1101 0111 0010").out, "puzzle: solved\n");
    EXPECT_EQ(verify("1101 0111 0011").out, "puzzle: wrong\n  the 2 at r2c4 gets only 1 line\n");
    EXPECT_EQ(verify("1101 0111 0011").status, 1);
    EXPECT_THAT(verify("1101 0000 0010").out, HasSubstr("leaves other lines out"));
    EXPECT_EQ(verify("+-+ + + +\n\n+ + + + +\n\n+ + + + +\n\n+ + + + +\n").out,
              "puzzle: unfinished, and right so far\n");
    EXPECT_THAT(verify("+ + +-+ +\n\n+ + + + +\n\n+ + + + +\n\n+ + + + +\n").out,
                HasSubstr("the top of r1c3 is a line in no solution"));
}

class Problem145 : public ProgramTest {
protected:
    [[nodiscard]] Outcome check(int mode, std::string_view output, const std::string& options = "") const {
        write_file(folder / "in", fmt::format("{}\n", mode));
        write_file(folder / "out", output);
        return shell("unvex slither check145 in out in " + options);
    }
};

TEST_F(Problem145, GivesTheOraclesVerdicts) {
    const std::filesystem::path boards = shared_folder() / "slither/p145";
    if (!exists(boards)) GTEST_SKIP() << "no ../shared";
    std::istringstream table{contents_of(boards / "expected.tsv")};
    unsigned rows = 0;
    for (std::array<std::string, 5> row; std::getline(table, row[0], '\t'); ++rows) {
        for (std::size_t column = 1; column < row.size(); ++column) {
            std::getline(table, row[column], column < 4 ? '\t' : '\n');
        }
        for (std::size_t scoring = 0; scoring < 2 && rows > 0; ++scoring) {
            const Outcome outcome =
                check(std::stoi(row[1]), contents_of(boards / row[0]), scoring == 1 ? "--scoring log" : "");
            EXPECT_EQ(outcome.status, std::stoi(row[2])) << row[0];
            EXPECT_EQ(outcome.err, row[3 + scoring] + "\n") << row[0];
            EXPECT_EQ(outcome.out, "");
        }
    }
    EXPECT_GT(rows, 39);
}

TEST_F(Problem145, ValidatesAndScoresLikeTheJudge) {
    const std::string board = contents_of(project_folder() / "examples/p145-mode0.txt");
    EXPECT_THAT(check(0, board).err, HasSubstr("solutions: 1, ones: 5"));
    EXPECT_THAT(check(0, board, "--scoring log").err, HasSubstr("Score: 62."));
    EXPECT_THAT(check(1, contents_of(project_folder() / "examples/p145-mode1.txt")).err,
                HasSubstr("solutions: 1, ones: 4"));
    std::string twos = board;
    std::ranges::replace_if(twos, [](char letter) { return letter >= '0'; }, '2');
    EXPECT_EQ(check(1, twos).err,
              "points 0.01 Ratio: 0.0100000000 RatioUnbounded: 0.0100000000 Score: 1.000000, solutions: six or more, "
              "ones: 0/56\n");
    EXPECT_EQ(check(1, "0" + twos.substr(1)).err, "wrong output format Assertion failed: Invalid char 0\n");
    EXPECT_EQ(check(0, " " + twos.substr(1)).err,
              "wrong output format Assertion failed: Position (0,0) should be non-empty\n");
    EXPECT_EQ(check(0, twos.substr(1)).err,
              "wrong output format Assertion failed: The size of the result should be 12 * 12\n");
    EXPECT_EQ(check(0, twos + "x").err, "wrong output format Extra information in the output file\n");
    expect_refusal("unvex slither check145 in gone in", 2, "wrong output format Output file not found: \"gone\"");
    expect_refusal("unvex slither check145 in out gone", 3, "FAIL Answer file not found: \"gone\"");
    expect_refusal("echo x > in; unvex slither check145 in out in", 3, "FAIL Expected integer, but \"x\" found (in)");
}

TEST_F(Problem145, RunsUnderTheNameOfTheJudgesChecker) {
    EXPECT_EQ(check(0, contents_of(project_folder() / "examples/p145-mode0.txt")).status, 7);
    expect_refusal("ln -s \"$(command -v unvex)\" checker; env -i ./checker in out in", 7, "solutions: 1,");
}

TEST_F(Problem145, DesignsAUniqueBoardThatRepeatsForASeed) {
    for (const int mode : {0, 1}) {
        const std::string design =
            fmt::format("unvex slither design145 --mode {} --moves 6000 --seed 1 --threads 1", mode);
        const std::string board = shell(design).out;
        EXPECT_EQ(shell(design).out, board);
        EXPECT_THAT(check(mode, board).err, HasSubstr("solutions: 1,"));
        EXPECT_GT(std::ranges::count(board, '1'), 30);
    }
}

TEST_F(Problem145, KeepsItsBestBoardWhenInterrupted) {
    Process process{{.words = {UNVEX_PROGRAM, "slither", "design145", "--mode", "0", "--time", "1000", "--seed", "1"}}};
    process.await_work(5);
    process.signal(SIGINT);
    const Outcome outcome = process.finish();
    EXPECT_EQ(outcome.status, 130);
    EXPECT_THAT(check(0, outcome.out).err, HasSubstr("solutions: 1,"));
}

}  // namespace
}  // namespace unvex::testing
