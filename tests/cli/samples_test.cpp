// What users keep must open in every later release. A release that changes a format adds a folder of samples, and
// changes none that is there.

#include <fmt/core.h>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

using ::testing::StartsWith;

class Samples : public ProgramTest, public ::testing::WithParamInterface<const char*> {
protected:
    void SetUp() override {
        ASSERT_EQ(shell(fmt::format(
                            "cp '{0}'/tests/samples/{1}/* '{0}'/examples/*.* . && mkdir data && mv results.sqlite data",
                            project_folder().string(), GetParam()))
                      .status,
                  0);
    }
};

TEST_P(Samples, TheDatabaseHasItsBoardsAndTakesMore) {
    EXPECT_THAT(
        shell("unvex stones records 3 --json").out,
        HasSubstr(fmt::format(R"("status":"proved","command":"unvex stones prove 3","version":"{}")", GetParam())));
    EXPECT_THAT(shell("unvex stones records 6 --format dots | unvex stones verify -").out,
                HasSubstr("right: 6 ones reach 51"));
    EXPECT_THAT(shell("unvex stones prove 2; unvex stones records").out,
                ::testing::ContainsRegex("16  proved.*28  proved"));
}

TEST_P(Samples, TheDatabaseHasItsRunsAndTheirGames) {
    EXPECT_THAT(shell("unvex hex history 1 2 --json").out,
                StartsWith(R"({"scores":[{"problem":100,"before":5646,"after":6052}])"));
    EXPECT_THAT(
        shell("unvex hex merge hive.json --phrases phrases.txt | unvex hex score hive.json - --phrases phrases.txt")
            .out,
        StartsWith("100: 6052"));
}

TEST_P(Samples, ShardsMerge) {
    EXPECT_THAT(shell("unvex stones merge shard-1.json shard-2.json").out,
                StartsWith("a(4) = 38, proved: 4 best boards"));
}

TEST_P(Samples, AnUnfinishedProofGoesOn) {
    expect_refusal("unvex stones merge unfinished.json", 2, "it has done 15 of 35 tasks");
    EXPECT_THAT(shell("unvex stones prove 4 --checkpoint unfinished.json").out,
                StartsWith("a(4) = 38, proved: 4 best boards"));
}

TEST_P(Samples, SortedResultsGrow) {
    const std::string results = contents_of(folder / "dfs_results_sorted_sample.txt");
    ASSERT_EQ(shell("unvex stones score stones.txt sample").status, 0);
    EXPECT_EQ(contents_of(folder / "dfs_results_sorted_sample.txt"), results + results);
}

INSTANTIATE_TEST_SUITE_P(Release, Samples, ::testing::Values("0.1.0"));

}  // namespace
}  // namespace unvex::testing
