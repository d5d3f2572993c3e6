// Each writer meets a kill, a full disk, a read-only folder and a second process. What it keeps is then as it was
// before or as it should be after, and never as before once it has reported success.

#include <csignal>
#include <thread>

#include <fmt/core.h>
#include <unistd.h>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

struct Writer {
    const char* name;
    // Each is a shell line. The first makes an older state, and the last shows the state.
    const char* prepare;
    const char* write;
    const char* look;
    // What it says if it ends with status 0 although it could not write.
    const char* excuse = "\n\n\n";

    friend std::ostream& operator<<(std::ostream& stream, const Writer& writer) { return stream << writer.name; }
};

constexpr std::array writers{
    Writer{"Tree", "echo old > tree.js", "unvex pc tree OTJLISO 1 --threads 1 --out tree.js", "cksum tree.js"},
    Writer{"Csv", "echo old > path.csv",
           "unvex pc path -t v115@9gD8DeF8CeG8BeH8CeC8JeAgH -p '*p4' -k pattern --out path.csv", "cksum path.csv"},
    Writer{"SortedResults", "echo 0 0 2 2 > batch; unvex stones score examples/stones.txt run",
           "unvex stones score batch run --threads 1", "cat dfs_results_sorted_run.txt"},
    Writer{"Checkpoint", "unvex stones prove 2 --shard 2/2 --checkpoint other",
           "unvex stones prove 2 --shard 1/2 --threads 1 --checkpoint shard", "unvex stones merge shard other 2>&1"},
    Writer{"NewDatabase", "echo '(1,2,1); (1),(3,2),(-2,1)' > boards", "unvex stones records --add boards",
           "unvex stones records 2 --top 9 --format contest"},
    Writer{"Boards", "unvex stones prove 1", "unvex stones prove 2 --threads 1",
           "unvex stones records --top 9 --format contest"},
    Writer{"HexRuns", "unvex hex play examples/hive.json --width 1",
           "unvex hex play examples/hive.json --width 1 --threads 1",
           "unvex hex history --json | cut -d, -f2-4; sqlite3 data/results.sqlite 'PRAGMA integrity_check'",
           "the run is not in the history"}};

// Root may write anywhere until it gives up that capability.
std::string as_plain_user(const std::string& line) {
    return geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override " + line : line;
}

class Writers : public ProgramTest, public ::testing::WithParamInterface<Writer> {
protected:
    void SetUp() override {
        std::filesystem::create_directory(folder / "before");
        std::filesystem::create_directory_symlink(project_folder() / "examples", folder / "before/examples");
        ASSERT_EQ(run(shell_command(GetParam().prepare, folder / "before")).status, 0);
        before = state_after("true");
        after = state_after(GetParam().write);
        ASSERT_NE(before, after);
    }

    // In a new copy of the older state.
    [[nodiscard]] Outcome attempt(const std::string& line) const {
        EXPECT_EQ(shell("rm -rf work; cp -a before work").status, 0);
        return in_work(line);
    }

    [[nodiscard]] Outcome in_work(const std::string& line) const { return run(shell_command(line, folder / "work")); }
    [[nodiscard]] std::string state() const { return in_work(GetParam().look).out; }

    [[nodiscard]] std::string state_after(const std::string& line) const {
        EXPECT_EQ(attempt(line).status, 0) << line;
        return state();
    }

    void expect_whole_state(const Outcome& outcome) const {
        const std::string found = state();
        if (found == after) return;
        EXPECT_EQ(found, before);
        EXPECT_TRUE(outcome.status != 0 || outcome.err.find(GetParam().excuse) != std::string::npos) << outcome.err;
    }

    // Has strace inject the fault into the first calls of each kind and then ever fewer, one a run, and checks each
    // run.
    void at_each(std::initializer_list<const char*> calls, const char* fault,
                 const std::function<void(const Outcome&)>& check) const {
        unsigned injected = 0;
        for (const char* call : calls) {
            for (unsigned count = 1; !HasFailure(); count += 1 + count / 3, ++injected) {
                SCOPED_TRACE(fmt::format("{} number {}", call, count));
                const Outcome outcome = attempt(fmt::format(
                    "ASAN_OPTIONS=detect_leaks=0 strace -o ../trace -e trace='?{0}' -e inject='?{0}:{1}:when={2}' {3}",
                    call, fault, count, GetParam().write));
                const std::string trace = contents_of(folder / "trace");
                if (trace.find("(INJECTED)") == std::string::npos && outcome.status != 128 + SIGKILL) break;
                expect_whole_state(outcome);
                check(outcome);
            }
        }
        EXPECT_GT(injected, 0);
    }

    [[nodiscard]] bool can_trace() const { return shell("strace -o trace true").status == 0; }

    std::string before;
    std::string after;
};

TEST_P(Writers, SurviveAKillAtEachStep) {
    if (!can_trace()) GTEST_SKIP() << "strace cannot run";
    at_each({"write", "pwrite64", "linkat", "rename", "renameat", "unlink", "unlinkat"}, "signal=KILL",
            [&](const Outcome&) {
                if (state() != before) return;
                EXPECT_EQ(in_work(GetParam().write).status, 0);
                EXPECT_EQ(state(), after);
            });
}

TEST_P(Writers, ReportAFullDiskAtEachStep) {
    if (!can_trace()) GTEST_SKIP() << "strace cannot run";
    at_each({"write", "pwrite64", "fsync", "fdatasync", "linkat", "rename", "renameat"}, "error=ENOSPC",
            [&](const Outcome& outcome) {
                EXPECT_THAT(outcome.status, ::testing::AnyOf(0, 3)) << outcome.err;
                EXPECT_EQ(in_work("ls -A | grep unvex-").out, "");
            });
}

TEST_P(Writers, ReportALimitOnTheSizeOfFiles) {
    const Outcome outcome = attempt(fmt::format("ulimit -f 0; {}", GetParam().write));
    EXPECT_THAT(outcome.status, ::testing::AnyOf(0, 3)) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("File too large"));
    expect_whole_state(outcome);
}

TEST_P(Writers, ReportAReadOnlyFolder) {
    const Outcome outcome =
        attempt(fmt::format("find . -type d | xargs chmod a-w; {}; status=$?; chmod -R u+w .; exit $status",
                            as_plain_user(GetParam().write)));
    EXPECT_THAT(outcome.status, ::testing::AnyOf(0, 2));
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("Permission denied|readonly"));
    expect_whole_state(outcome);
    EXPECT_EQ(state(), before);
}

TEST_P(Writers, DoTogetherWhatTheyDoInTurn) {
    const std::string in_turn = state_after(fmt::format("for i in 1 2 3 4 5 6; do {}; done", GetParam().write));
    const Outcome outcome =
        attempt(fmt::format("for i in 1 2 3 4 5 6; do {} > /dev/null || echo failed & done; wait", GetParam().write));
    EXPECT_EQ(outcome.out, "") << outcome.err;
    EXPECT_EQ(state(), in_turn);
}

INSTANTIATE_TEST_SUITE_P(Each, Writers, ::testing::ValuesIn(writers), ::testing::PrintToStringParamName());

using ReadOnly = ProgramTest;

TEST_F(ReadOnly, ACacheAnswersIfItHasTheTable) {
    cache = folder / "cache";
    std::filesystem::create_directory(cache);
    std::filesystem::permissions(cache, std::filesystem::perms::owner_read | std::filesystem::perms::owner_exec);
    expect_refusal(as_plain_user("unvex pc chance OTJLISO 1"), 2, "Permission denied");
    ASSERT_EQ(
        shell(fmt::format("chmod u+w cache; ln -s '{}/pc.table' cache; chmod a-w cache", test_cache().string())).status,
        0);
    EXPECT_THAT(shell(as_plain_user("unvex pc chance OTJLISO 1; chmod u+w cache")).out, HasSubstr("206/210"));
}

TEST_F(ReadOnly, ADatabaseCanBeListedButStopsASearchBeforeItsWork) {
    ASSERT_EQ(shell("unvex stones prove 2; chmod a-w data/results.sqlite").status, 0);
    EXPECT_THAT(shell(as_plain_user("unvex stones records")).out, HasSubstr("16  proved"));
    expect_refusal(as_plain_user("unvex stones hunt 7"), 2, "readonly");
}

}  // namespace
}  // namespace unvex::testing
