#include <csignal>
#include <thread>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/hex/check.hpp>
#include <unvex/hex/formats.hpp>

#include "support/caps.hpp"
#include "support/fixtures.hpp"
#include "support/hex_samples.hpp"

namespace unvex::testing {
namespace {

using ::testing::Not;

class Hex : public ProgramTest {
protected:
    Hex() {
        for (const char* file : {"hive.json", "hive-games.json", "phrases.txt"}) {
            std::filesystem::copy(project_folder() / "examples" / file, folder / file);
        }
    }

    void write_problem(const std::string& name, int width, int height, std::size_t units) {
        hex::Problem problem = random_problem(width, height, units, random_);
        problem.seeds = {1, 2, 1};
        write_file(folder / name, hex::written(problem));
    }

private:
    Random random_{1};
};

TEST_F(Hex, ScoreReproducesTheJudgedGames) {
    const std::filesystem::path data = shared_folder() / "hex";
    if (!std::filesystem::exists(data)) GTEST_SKIP() << "no ../shared";
    for (const bool is_mean : {false, true}) {
        const std::string table = contents_of(data / "scored" / (is_mean ? "means.tsv" : "expected.tsv"));
        const std::vector<Line> lines = lines_of(table);
        ASSERT_GT(lines.size(), 5);
        for (const Line& line : std::span{lines}.subspan(1)) {
            const auto fields = fields_of(line.text, "\t");
            const Outcome outcome =
                run({{UNVEX_PROGRAM, "hex", "score", fmt::format("problems/problem_{}.json", fields[1]),
                      fmt::format("scored/{}", fields[0]), "--phrases", "phrases.txt", "--split"},
                     data});
            EXPECT_THAT("\n" + outcome.out,
                        HasSubstr(is_mean ? fmt::format("\n{}: {}\n", fields[1], fields[2])
                                          : fmt::format("\n{} seed {}: {} (", fields[1], fields[2], fields[3])))
                << line.text;
        }
    }
}

TEST_F(Hex, ScoreNamesTheCommandAndTheRule) {
    write_file(folder / "games.json",
               R"([{"problemId":100,"seed":7,"solution":"ei!e"},{"problemId":100,"seed":8,"solution":""},
        {"problemId":100,"seed":2027,"solution":"a6"},{"problemId":5,"seed":7,"solution":""},{"problemId":100,"seed":7,"solution":"EI!"}])");
    const Outcome outcome = shell("unvex hex score -f hive.json -s games.json -p 'ei!'");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "100: 153\n");
    for (const char* cause : {"seed 7: 0 (command 4, 'e', repeats a position)", "seed 8 is not among",
                              "command 2, '6', is no command", "not given: 5"}) {
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_THAT(shell("unvex hex score hive.json games.json -p 'ei!' --json | tail -1").out,
                HasSubstr(R"({"problem":100,"seed":7,"score":306,)"));
}

TEST_F(Hex, PlayPrintsWhatTheJudgeThenScores) {
    const Outcome played =
        shell(R"(unvex hex play -f hive.json -t 2 -c 2 -m 100 -p 'EI!' --tag 'a "b"' --score --verbose)");
    EXPECT_EQ(played.status, 0);
    EXPECT_EQ(hex::read_solutions(played.out).at(1).tag, "a \"b\"");
    EXPECT_THAT(played.err, HasSubstr("unit 40, move score"));
    const std::string judged = shell("unvex hex score hive.json - -p 'ei!' --split | head -2", played.out).out;
    EXPECT_THAT(judged, HasSubstr("(source used up)"));
    EXPECT_THAT(played.out, ::testing::EndsWith("]\n" + judged));
}

TEST_F(Hex, PlaySpellsPhrasesThatNeedALockInside) {
    const std::string phrases = " -p pkkpdbbd -p ssseespsps -p pb -p sd -p uuuuu -p aabllp";
    const std::string out =
        shell("unvex hex play hive.json --width 50" + phrases + " | unvex hex score hive.json - --json" + phrases).out;
    EXPECT_THAT(out, ::testing::ContainsRegex(R"("repetitions":\[([1-9][0-9]*,?){6}\])"));
}

TEST_F(Hex, PlayRepeatsAtAFixedWidthAndUnderTheContestsName) {
    const std::string out = shell("unvex hex play hive.json --width 20 --phrases phrases.txt -c 1").out;
    EXPECT_EQ(
        shell("ln -s $(command -v unvex) play_icfp2015; ./play_icfp2015 -f hive.json --width 20 --phrases phrases.txt")
            .out,
        out);
}

TEST_F(Hex, PlayKeepsToItsMemory) {
    if (is_sanitized) GTEST_SKIP() << "the sanitizer's own memory is past the limit";
    write_problem("large.json", 100, 60, 300);
    for (const std::string arguments : {"large.json hive.json", "hive.json --width 300000"}) {
        const Outcome outcome =
            shell("/usr/bin/time -o peak -f %M unvex hex play " + arguments + " --phrases phrases.txt -t 1 -m 24");
        EXPECT_EQ(outcome.status, 0);
        EXPECT_LT(std::stoi(contents_of(folder / "peak")), 24 * 1024);
    }
    write_problem("many.json", 100, 60, 1'000'000);
    EXPECT_THAT(shell("unvex hex play hive.json many.json --phrases phrases.txt -t 2 -m 24 --score").out,
                HasSubstr("(source used up)\n100 seed 2027"));
    const Outcome refused = shell("unvex hex play hive.json -m 2");
    EXPECT_EQ(refused.status, 3);
    EXPECT_THAT(refused.err, HasSubstr("hive.json needs at least"));
}

TEST_F(Hex, PlayAnswersEverySeedHoweverItIsStopped) {
    write_problem("long.json", 20, 30, 200'000);
    EXPECT_EQ(hex::read_solutions(shell("unvex hex play long.json hive.json -t 0.001").out).size(), 4);

    Process process{shell_command("exec unvex hex play long.json hive.json -t 500", folder.path())};
    process.await_work(0.5);
    process.signal(SIGTERM);
    const Outcome outcome = process.finish();
    EXPECT_EQ(outcome.status, 130);
    EXPECT_EQ(hex::read_solutions(outcome.out).size(), 4);
    EXPECT_EQ(shell("unvex hex score long.json hive.json - -p 'ei!'", outcome.out).err, "");
}

TEST_F(Hex, OneBadProblemCostsTheOthersNothing) {
    write_problem("wide.json", 129, 5, 3);
    write_file(folder / "broken.json", "{\n\"id\": ");
    const Outcome outcome = shell("unvex hex play -f broken.json -f hive.json -f wide.json -f missing.json --width 1");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(hex::read_solutions(outcome.out).size(), 2);
    for (const char* cause : {"broken.json:2: malformed JSON", "wide.json: width: 129", "missing.json"}) {
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    expect_refusal("unvex hex play hive.json -p 'a+b'", 2, "-p: character 2 of the phrase 'a+b'");
}

TEST_F(Hex, PlayNeedsNoDatabase) {
    const Outcome outcome = shell("UNVEX_DATA=hive.json/data unvex hex play hive.json --width 1");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(hex::read_solutions(outcome.out).size(), 2);
    EXPECT_THAT(outcome.err, HasSubstr("not in the history"));
}

TEST_F(Hex, HistoryShowsWhatChangedBetweenRuns) {
    ASSERT_EQ(shell("unvex hex play hive.json --width 1; unvex hex play hive.json --width 9 -p 'ei!'").status, 0);
    EXPECT_THAT(shell("unvex hex history").out, ::testing::ContainsRegex("   1 .*--width 1\n   2 .*--width 9"));
    EXPECT_THAT(shell("unvex hex history 2").out, HasSubstr(R"(phrases ["ei!"])"));
    const std::string changes = shell("unvex hex history 1 2").out;
    EXPECT_THAT(changes, ::testing::ContainsRegex(R"(100 +[0-9]+ +[0-9]+  \+[0-9]+)"));
    EXPECT_THAT(changes, HasSubstr("after:  unvex hex play hive.json --width 9"));
    EXPECT_THAT(changes, Not(HasSubstr("commit")));

    ASSERT_EQ(
        shell(
            R"x(sqlite3 data/results.sqlite "UPDATE runs SET changes = 'diff --git a/x b/x' || char(10) || '+' || id || char(10)")x")
            .status,
        0);
    EXPECT_THAT(shell("unvex hex history 1 2").out, HasSubstr("uncommitted in x, after:\ndiff --git a/x b/x\n+2\n"));
    expect_refusal("unvex hex history 3", 2, "there is no run 3");
    EXPECT_THAT(shell("sed s/2027/8/ hive.json | unvex hex play - --width 1; unvex hex history 1 3").out,
                ::testing::ContainsRegex("100 +[0-9]+ +-\n +100 +- +[0-9]+\n"));
}

TEST_F(Hex, MergeKeepsTheBestGameOfEachSeedFromFilesAndRuns) {
    write_file(
        folder / "a.json",
        R"([{"problemId":100,"seed":7,"solution":"ei!","tag":"a"},{"problemId":100,"seed":2027,"solution":"ei!e"}])");
    write_file(folder / "b.json",
               R"([{"problemId":100,"seed":7,"solution":"a"},{"problemId":100,"seed":2027,"solution":"l"}])");
    const auto merged = hex::read_solutions(shell("unvex hex merge hive.json a.json b.json -p 'ei!'").out);
    ASSERT_EQ(merged.size(), 2);
    EXPECT_EQ(merged[0].tag, "a");
    EXPECT_EQ(merged[1].commands, "l");

    const std::string played = shell("unvex hex play hive.json --width 5 -p 'ei!'").out;
    EXPECT_EQ(shell("unvex hex merge hive.json a.json --stored -p 'ei!'").out, played);
    EXPECT_EQ(shell("sed 's/\"width\": 9/\"width\": 10/' hive.json | unvex hex merge - -p 'ei!'").out, "[]\n");
}

}  // namespace
}  // namespace unvex::testing
