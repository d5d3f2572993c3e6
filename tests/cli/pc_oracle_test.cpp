// Hydra's own answers, through both the drop-in and the friendly verbs.

#include <sstream>

#include <fmt/core.h>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

namespace fs = std::filesystem;

struct Row {
    std::string flags, field, see, queue, bag, expected, milliseconds, tree_md5;

    [[nodiscard]] bool has(std::string_view flag) const { return flags.find(flag) != std::string::npos; }
};

class PcOracle : public ProgramTest {
protected:
    void SetUp() override {
        if (!fs::exists(data / "cases.tsv")) GTEST_SKIP() << "there is no ../shared/pc/cases.tsv";
        write_file(folder / "weights.txt", contents_of(data / "weights.txt"));
        std::istringstream lines{contents_of(data / "cases.tsv")};
        for (std::string line; std::getline(lines, line);) {
            std::istringstream cells{line};
            Row row;
            for (std::string* cell : {&row.flags, &row.field, &row.see, &row.queue, &row.bag, &row.expected,
                                      &row.milliseconds, &row.tree_md5}) {
                std::getline(cells, *cell, '\t');
            }
            if (row.flags != "flags") rows.push_back(row);
        }
        ASSERT_GE(rows.size(), 82);
    }

    fs::path data = shared_folder() / "pc";
    std::vector<Row> rows;
};

TEST_F(PcOracle, DropInGivesEveryResultAndTree) {
    for (const Row& row : rows) {
        for (const int threads : {1, 2}) {
            const std::string command =
                fmt::format("rm -f tree_data.js; echo {} {} | unvex pc hydra {} -f {} -s {} -m {}", row.queue, row.bag,
                            row.flags, row.field, row.see, threads);
            SCOPED_TRACE(command);
            EXPECT_THAT(shell(command).err, HasSubstr("Result: " + row.expected + "\n"));
            EXPECT_EQ(md5_of("tree_data.js"), row.has("-d") ? row.tree_md5 : "");
        }
    }
}

TEST_F(PcOracle, FriendlyVerbsGiveThemToo) {
    for (const Row& row : rows) {
        if (row.has("-b")) continue;
        const std::string command =
            fmt::format("rm -f tree.js; unvex pc {} {} {} --field {} {} {}",
                        row.has("-d") ? "tree --out tree.js" : "chance", row.queue, row.bag, row.field,
                        row.has("-t") ? "--two-line" : "", row.has("-w") ? "--weights weights.txt" : "");
        SCOPED_TRACE(command);
        EXPECT_THAT(shell(command).out,
                    HasSubstr(row.has("-w") ? "at cost " + row.expected + "," : ": " + row.expected + " ("));
        EXPECT_EQ(md5_of("tree.js"), row.has("-d") ? row.tree_md5 : "");
    }
}

}  // namespace
}  // namespace unvex::testing
