#include <csignal>
#include <thread>

#include <fmt/core.h>

#include <unvex/core/text.hpp>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

using Stones = ProgramTest;

TEST_F(Stones, ScoresTheOracleBatches) {
    const std::filesystem::path batches = shared_folder() / "stones/batches";
    if (!exists(batches)) GTEST_SKIP() << "no ../shared";
    for (const std::string name :
         {"n2", "n3", "n4", "n4_all", "n5", "n6", "n7", "n8", "clip", "far", "bench_n5", "bench_n7"}) {
        const Outcome outcome = shell("unvex stones score -", contents_of(batches / (name + ".txt")));
        EXPECT_EQ(outcome.status, 0) << name;
        EXPECT_EQ(outcome.out, contents_of(batches / (name + ".expected"))) << name;
    }
}

TEST_F(Stones, VerifiesThePublishedBoards) {
    const std::filesystem::path records = shared_folder() / "stones/records";
    if (!exists(records)) GTEST_SKIP() << "no ../shared";
    for (const auto& file : std::filesystem::directory_iterator{records}) {
        const std::string name = file.path().stem();
        const Outcome outcome = shell("unvex stones verify - --json", contents_of(file));
        EXPECT_EQ(outcome.status, 0) << name;
        EXPECT_THAT(outcome.out,
                    HasSubstr(fmt::format(R"({{"score":{},)", std::stoi(name.substr(name.find('_') + 1)))));
        EXPECT_EQ(lines_of(outcome.out).size(), file.path().extension() == ".all" ? 14 : 1);
    }
}

TEST_F(Stones, ScoresABatchAndAppendsItsSortedResults) {
    const std::string results =
        "Grid: 25, items: 2, source: dfs_results_sorted_demo.txt\nScore: 16\n12 12 14 14 \nScore: 1\n2 2 11 11 \n";
    EXPECT_EQ(shell("unvex stones score - demo", "2\n0 0 9 9\n12 12 10 10\n").out, "1\n16\n");
    EXPECT_EQ(shell("unvex stones score - demo", "\uFEFFx1,y1,x2,y2\r\n0,0,9,9\r\n\r\n12,12,10,10").out, "1\n16\n");
    EXPECT_EQ(contents_of(folder / "dfs_results_sorted_demo.txt"), results + results);
    EXPECT_EQ(shell("unvex stones score - --json", "-5 0 -5 9").out,
              R"({"score":1,"ones":[[-5,0],[-5,9]],"path":[],"status":"proved"})"
              "\n");
}

TEST_F(Stones, NamesTheBadLinesOfALongBatch) {
    std::string batch = "30000\r\n";
    for (unsigned line = 0; line < 20'000; ++line) batch += "0 0 9 9\r\n";
    write_file(folder / "batch", batch + "1 1 1 1\r\n1 2 3\r\n0 0 2 2\r\n");
    const Outcome outcome = shell("unvex stones score batch");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.out, ::testing::EndsWith("1\n16\n"));
    EXPECT_EQ(outcome.err,
              "unvex: batch:20002: the one at 1 1 is listed twice\nunvex: batch:20003: this line has an odd number of "
              "coordinates: 3\n"
              "unvex: batch:1: this line counts 30000 placements, but 20003 follow\n");
    expect_refusal("unvex stones score /dev/null", 2, "there is no placement");
}

TEST_F(Stones, FailsAWrongBoard) {
    const Outcome outcome = shell("unvex stones verify -", "(1,4),(3,2),(-2,1)");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("wrong: 4 at row 1, column 2"));
    expect_refusal("printf '1,NaN,0,0\\n0,2,1,0' | unvex stones verify -", 2, ":1: 'NaN' is not a number");
}

TEST_F(Stones, MergesOnlyAWholeSetOfShards) {
    ASSERT_EQ(shell("for i in 1 2 3; do unvex stones prove 4 --no-pruning --shard $i/3 --checkpoint s$i; done").status,
              0);
    EXPECT_EQ(shell("unvex stones merge s3 s1 s2 --all").out, shell("unvex stones prove 4 --no-pruning --all").out);
    expect_refusal("unvex stones merge s1 s3", 2, "shard 2 is missing");
    expect_refusal("unvex stones merge s1 s2 s2 s3", 2, "s2: shard 2/3 is given twice");
    expect_refusal("unvex stones prove 3 --shard 2/3 --checkpoint other > /dev/null; unvex stones merge s1 other s3", 2,
                   "other: this shard is of another job");
    expect_refusal("unvex stones prove 4 --shard 1/3 --checkpoint s2", 2, "s2: this checkpoint is of another job");
    expect_refusal(R"(sed 's/"shard":1/"shard":2/' s1 > forged; unvex stones merge s1 forged s3)", 2,
                   "forged: this checkpoint is damaged");
    expect_refusal("unvex stones prove 7 --memory 10", 3, "planning the proof");
    expect_refusal("unvex stones prove 4 --shard 4/3", 2, "--shard");
}

TEST_F(Stones, ResumesAProofAfterAKill) {
    const std::string job = "unvex stones prove 5 --no-pruning --shard 7/60";
    Process process{shell_command("exec " + job + " --threads 1 --checkpoint state", folder.path())};
    for (const double start = now(); !exists(folder / "state");) {
        ASSERT_LT(now() - start, 600);
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    process.signal(SIGKILL);
    ASSERT_EQ(process.finish().status, 128 + SIGKILL);
    expect_refusal("unvex stones merge state", 2, "this shard is unfinished");
    expect_refusal(job + " --threads 1 --checkpoint state --time 0.2", 3, "All shards together take about");
    // The first line has an estimate of the time.
    EXPECT_EQ(shell(job + " --all --checkpoint state | tail -n +2").out, shell(job + " --all | tail -n +2").out);
}

TEST_F(Stones, KeepsWhatSeveralKilledHuntsReported) {
    std::vector<std::unique_ptr<Process>> hunts;
    for (unsigned ones = 7; ones < 11; ++ones) {
        hunts.push_back(std::make_unique<Process>(
            shell_command(fmt::format("exec unvex stones hunt {} --seed 5 --threads 1 >&2", ones), folder.path())));
    }
    for (unsigned ones = 7; ones < 11; ++ones) {
        Process& hunt = *hunts[ones - 7];
        ASSERT_NE(hunt.await(")\n"), "");
        hunt.signal(SIGKILL);
        const std::string reported = hunt.finish().err;
        const std::string stored = shell(fmt::format("unvex stones records {} --top 1000 --format contest", ones)).out;
        for (const Line& line : lines_of(reported)) {
            EXPECT_THAT(stored, HasSubstr(std::string{line.text.substr(line.text.find('('))}));
        }
    }
    EXPECT_THAT(shell("unvex stones records 7 --json").out,
                HasSubstr(R"("command":"unvex stones hunt 7 --seed 5 --threads 1","version":"0.1.0","seed":5,)"));
}

TEST_F(Stones, StoresABoardOnceForAllItsImages) {
    const Outcome outcome = shell("unvex stones records 2 --top 9 --add - --format contest",
                                  "(1),(3,2),(-2,1); (-1,3,1),(-1,2),(1); (1,2,1)");
    EXPECT_EQ(lines_of(outcome.out).size(), 2);
    EXPECT_THAT(shell("unvex stones prove 2; unvex stones records").out, HasSubstr("   2         16      16  proved"));
    expect_refusal("echo '(1,3)' | unvex stones records --add -", 2, "this board is wrong");
    expect_refusal("echo junk > data/results.sqlite; unvex stones records", 2, "not a database");
}

TEST_F(Stones, HuntsRepeatablyAndFromGivenBoards) {
    const std::string hunt = "unvex stones hunt 6 --searches 12 --seed 3 --threads 1";
    const std::string found = shell(hunt).out;
    EXPECT_EQ(shell(hunt).out, found);
    write_file(folder / "six", found);
    const auto last_score = [&](const std::string& command) {
        return std::stoi(shell(command + " --json | tail -1").out.substr(9));
    };
    EXPECT_GT(last_score("unvex stones hunt 8 --from six --searches 12 --seed 1 --threads 1"), last_score(hunt) + 5);
    EXPECT_THAT(shell("unvex stones hunt 4 --from six --searches 2 --seed 1 | unvex stones verify -").out,
                HasSubstr("right: 4 ones"));
}

TEST_F(Stones, ExtendsStoredBoards) {
    EXPECT_THAT(shell("unvex stones extend 3").out, HasSubstr("3 ones reach 28"));
    const std::string bridged = shell("unvex stones extend 5 --bridge --distance-rule").out;
    EXPECT_THAT(bridged, ::testing::StartsWith("4 ones reach 3"));
    EXPECT_THAT(shell("unvex stones verify -", bridged).out, HasSubstr("right: 5 ones reach 4"));
}

}  // namespace
}  // namespace unvex::testing
