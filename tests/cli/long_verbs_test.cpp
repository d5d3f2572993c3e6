// Each verb that can run for long stops at --time, --memory, Ctrl-C and a closed pipe.

#include <csignal>

#include <fmt/core.h>

#include "support/caps.hpp"
#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

enum Habit : std::uint8_t {
    exact = 0,
    // It ends with its best answer and status 0 when the time is up.
    keeps_best = 1,
    // It cannot do with 5 MB.
    needs_memory = 2,
    // It prints as it goes.
    streams = 4
};

struct LongVerb {
    const char* name;
    // Left alone, it takes seconds at least.
    const char* arguments;
    int habits;
    // A shell line that prints the file `in`.
    const char* input = "true";

    friend std::ostream& operator<<(std::ostream& stream, const LongVerb& verb) { return stream << verb.name; }
};

constexpr const char* large_puzzles = "yes slither/100/100/ | head -n 5000";
constexpr const char* many_games =
    R"(sed 's/"width": 9, "height": 8/"width": 1000, "height": 1000/' hive.json > problem
       echo '['; yes '{"problemId":100,"seed":7,"solution":"al"},' | head -n 200000; tail -n 2 hive-games.json)";

constexpr std::array long_verbs{
    LongVerb{"PcChance", "pc chance IJ 7 --weights weights.txt", needs_memory},
    LongVerb{"PcBatch", "pc chance --batch in", streams, "yes IJLOSTZ 7 | head -n 100000"},
    LongVerb{"PcTree", "pc tree IJ 7 --out tree.js", needs_memory},
    LongVerb{"PcTableBuild", "pc table build --force", needs_memory},
    LongVerb{"PcTableExport", "pc table export graph.bin", needs_memory},
    LongVerb{"PcPercent", "pc percent -c 6 -p '*!,TILJSZO,*p2'", needs_memory},
    LongVerb{"PcPattern", "pc percent -p '<in>'", exact, "yes '*p7{T<I}' | head -n 1000000"},
    LongVerb{"PcPath", "pc path -p '*p7,*p3'", needs_memory},
    LongVerb{"PcMinimals", "pc minimals -p '*p7,*p3'", needs_memory},
    LongVerb{"PcSaves", "pc saves -p '*p7,*p3' -w T", needs_memory},
    LongVerb{"PcCover", "pc cover in -p '*p7,*p3'", needs_memory, "yes v115@vhFRQJUGJKJJvMJTNJGBJ | head -n 10000"},
    LongVerb{"PcSetup", "pc setup -t in --fill I --margin O -p '*p7'", needs_memory,
             "yes OOOOOOOOOO | head -n 5; echo IIIIIIIIII"},
    LongVerb{"PcFumen", "pc fumen in --to unglued", needs_memory | streams,
             "yes v115@vhFRQJUGJKJJvMJTNJGBJ | head -n 900000"},
    LongVerb{"SlitherCount", "slither count in", needs_memory, "echo slither/15/1000/"},
    LongVerb{"SlitherSolve", "slither solve in", needs_memory | streams, large_puzzles},
    LongVerb{"SlitherList", "slither list in", streams, "echo slither/9/9/"},
    LongVerb{"SlitherSample", "slither sample in --count 1000000000", streams, "echo slither/6/6/"},
    LongVerb{"SlitherGenerate", "slither generate --size 7x7 --count 100000000", streams},
    LongVerb{"SlitherAmbiguity", "slither ambiguity in", needs_memory, large_puzzles},
    LongVerb{"SlitherRate", "slither rate in", needs_memory | streams, large_puzzles},
    LongVerb{"SlitherDesign", "slither design145 --mode 0", keeps_best},
    LongVerb{"StonesScore", "stones score in", streams, "yes '0 0 2 2 -2 3 4 5 5 1' | head -n 1000000"},
    LongVerb{"StonesVerify", "stones verify in", needs_memory, "yes '(1,2,1);' | head -n 500000"},
    LongVerb{"StonesProve", "stones prove 7", needs_memory},
    LongVerb{"StonesHunt", "stones hunt 20", keeps_best | streams},
    LongVerb{"StonesExtend", "stones extend 64", exact},
    LongVerb{"HexScore", "hex score problem in", needs_memory, many_games},
    LongVerb{"HexMerge", "hex merge problem in", needs_memory, many_games},
    LongVerb{"Elevator", "elevator solve --floors 9 --pairs '11x9 23x9 45x9 67x9'", needs_memory}};

class LongVerbs : public ProgramTest, public ::testing::WithParamInterface<LongVerb> {
protected:
    [[nodiscard]] static bool has(Habit habit) { return (GetParam().habits & habit) != 0; }

    // The verb stands for the `{}` of the line.
    [[nodiscard]] Outcome run_in(const std::string& line) const {
        return shell(capped(fmt::format(fmt::runtime(line), fmt::format("unvex {}", GetParam().arguments))));
    }
};

TEST_P(LongVerbs, StopWhenTold) {
    ASSERT_EQ(
        shell(fmt::format("cp '{}'/examples/*.* .; ({}) > in", project_folder().string(), GetParam().input)).status, 0);

    const Outcome timed = run_in("{} --time 0.1 > /dev/null");
    EXPECT_THAT(timed.status, ::testing::AnyOf(3, has(keeps_best) ? 0 : 3)) << timed.err;
    EXPECT_THAT(timed.err, HasSubstr(timed.status == 0 ? "" : "the time limit was reached"));

    EXPECT_EQ(run_in("timeout --preserve-status -s INT 0.1 {} > /dev/null").status, 130);

    if (has(needs_memory)) {
        const Outcome cramped = run_in("{} --memory 5");
        EXPECT_EQ(cramped.status, 3);
        EXPECT_THAT(cramped.err, HasSubstr("the memory limit was reached"));
    }
    if (has(streams)) {
        const Outcome cut_off = run_in("(env --default-signal=PIPE {}; echo $? >&2) | true");
        EXPECT_THAT(cut_off.err, ::testing::EndsWith(fmt::format("{}\n", 128 + SIGPIPE)));
    }
}

INSTANTIATE_TEST_SUITE_P(Each, LongVerbs, ::testing::ValuesIn(long_verbs), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace unvex::testing
