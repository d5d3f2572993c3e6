#include <csignal>
#include <regex>

#include <fmt/core.h>

#include <unvex/core/budget.hpp>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

using ::testing::EndsWith;

class PcHydra : public ProgramTest {
protected:
    // Standard error, with every duration as 0 ms.
    [[nodiscard]] static std::string transcript(const Outcome& outcome) {
        return std::regex_replace(outcome.err, std::regex{"[0-9]+ ms"}, "0 ms");
    }

    void expect_last_line(const std::string& flags, std::string_view input, const std::string& line) const {
        const Outcome outcome = shell("unvex pc hydra " + flags, input);
        EXPECT_EQ(outcome.status, 1) << flags << ' ' << input;
        EXPECT_THAT(outcome.err, EndsWith(line + "\n"));
    }
};

TEST_F(PcHydra, HoldsTheDialogue) {
    const Outcome outcome = shell("unvex pc hydra -t -o -m 1 -bo --unknown -s 7x -s 3 -f",
                                  "OTJLISO\n1 -s 2 -f 1083374043135\r\nTS ZTSOLJII -m 999 quit TS 7");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "206\n1\n");
    EXPECT_EQ(
        transcript(outcome),
        fmt::format(
            "Hydra v0.4.20240203\nLoading weights... \nLoading graph...  (took 0 ms)\n"
            "Starting from field 0 (hash 0)\nMax threads is 1\nRunning see 7\nRunning stdout mode\nRunning 2L mode\n\n"
            "> [0] Testing queue OTJLISO with bag Z\nResult: 206/210\nTime: 0 ms\n\n"
            "> Changed see to 2\n\n"
            "> Changed starting field to 14986495 (hash 1083374043135)\n\n"
            "> [1] Testing queue TS with bag IJLOSTZ\nResult: 1/7\nTime: 0 ms\n\n"
            "> Changed max threads to {}\n\n> ",
            std::min(available_cores(), 999U)));
}

TEST_F(PcHydra, RepliesBeforeTheInputEnds) {
    Process process{shell_command("exec unvex pc hydra -b -s 5 -f 542085894", folder.path())};
    EXPECT_THAT(process.await("> ", 60), HasSubstr("Running boolean mode"));
    process.send("\xEF\xBB\xBFSIOJT Z\n");
    EXPECT_THAT(process.await("> ", 60), HasSubstr("Result: 0/1"));
    process.signal(SIGINT);
    EXPECT_EQ(process.finish().status, 130);
}

TEST_F(PcHydra, StopsWhenASignalComesBetweenReads) {
    for (int round = 0; round < 20; ++round) {
        Process process{shell_command("exec unvex pc hydra -s 11", folder.path())};
        process.send("IJLOSTZIJLO 3\n");
        ASSERT_NE(process.await("Testing", 60), "");
        process.signal(SIGTERM);
        ASSERT_NE(process.await("interrupted", 60), "");
    }
}

TEST_F(PcHydra, ReplacesTheTreeAtEachQuery) {
    EXPECT_EQ(shell("unvex pc hydra -d", "IJLOSTZ 7 -s 2 -f 206677983231 OI JLT").out, "");
    EXPECT_EQ(shell("ls -A").out, "tree_data.js\n");
    EXPECT_EQ(
        contents_of(folder / "tree_data.js"),
        "init_hash=206677983231\ndata=[222784110591,0,4,[null,[1047955226623,1,1,[null,null,[[0],[1099511627775,2]],"
        "null,null,[-1,-1,1],null]],"
        "[274340511743,2,1,[null,[[0],[1099511627775,1]],null,null,null,[-1,-1,1],null]],null,null,[-1,-1,2],null]]");
}

TEST_F(PcHydra, ChecksArgumentsInHydrasOrderBeforeTheVersion) {
    for (const auto& [flags, message] : {std::pair{"-v -s 1 -m x -f 1099511627775", "Invalid hash"},
                                         {"-f x", "Invalid hash"},
                                         {"-s 12 -m x", "Invalid number of threads"},
                                         {"-b -d -s 12", "Invalid see"},
                                         {"-t -w -d -b", "Cannot combine -b and -d modes"},
                                         {"-b -w", "Cannot combine -b and -w modes"},
                                         {"-d -t", "Cannot combine -d and -t modes"}}) {
        const Outcome outcome = shell(fmt::format("unvex pc hydra {}", flags));
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(outcome.err, fmt::format("{}\n", message));
    }
    const Outcome version = shell("unvex pc hydra -v");
    EXPECT_EQ(version.status, 0);
    EXPECT_EQ(version.err, "Hydra v0.4.20240203\n");
}

TEST_F(PcHydra, EndsAtAnError) {
    expect_last_line("-f 1", "", "ms)\nInvalid hash");
    expect_last_line("", "-f 1", "> Invalid hash");
    expect_last_line("", "-f x", "> Invalid hash");
    expect_last_line("", "-m x", "> Invalid number of threads");
    expect_last_line("", "-s 12", "> Invalid see");
    for (const char* query : {"ijlostz 7", "IJLOSTZ z", "IJLOSTZ 0", "IJLOSTZ 8", "IJLOSTZ 12"}) {
        expect_last_line("", query, "> Invalid piece");
    }
    expect_last_line("-s 3", "IIL 3", "> Too few pieces to infer bag");
    expect_last_line("-s 3", "IIL 4", "> Cannot infer bag from duplicate pieces");
    expect_last_line("", "IJLOSTZ", "> Missing bag");
}

TEST_F(PcHydra, NeedsWeightsOnlyInWeightedMode) {
    expect_last_line("-w", "", "cannot read weights.txt: No such file or directory");
    write_file(folder / "weights.txt", "null 1 2 3");
    expect_last_line("-w", "", "weights.txt:1: the row of null has 3 weights, not 7");
    EXPECT_EQ(shell("unvex pc hydra").status, 0);
    write_file(folder / "weights.txt", "null 4294967297");
    expect_last_line("", "", "Loading weights... \nWeights must be in the range [0, 2^32]");

    // The only clear places I and saves Z, which weighs 4 where T weighs nothing.
    write_file(folder / "weights.txt", contents_of(project_folder() / "examples" / "weights.txt"));
    EXPECT_THAT(shell("unvex pc hydra -w -s 2 -f 1083405500415", "ZI L").err, HasSubstr("Result: 4\n"));
}

}  // namespace
}  // namespace unvex::testing
