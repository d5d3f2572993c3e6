// What `--picture` does with files. The browser's tests look at the pictures themselves.

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

using Picture = ProgramTest;

TEST_F(Picture, ChangesNothingThatIsPrinted) {
    for (const std::string line : {"unvex elevator solve --pairs 11x2", "unvex slither solve 3x3t0:3c2d --json",
                                   "unvex pc chance OTJLISO 1", "echo 0 0 2 2 | unvex stones score -"}) {
        EXPECT_EQ(shell(line + " --picture p.SVG").out, shell(line).out) << line;
        EXPECT_TRUE(contents_of(folder / "p.SVG").starts_with("<svg "));
    }
}

TEST_F(Picture, IsRefusedBeforeTheSearch) {
    expect_refusal("unvex stones hunt 9 --picture p.png", 2, "neither .svg nor .html");
    expect_refusal("unvex stones hunt 9 --picture missing/p.svg", 2, "missing");
}

TEST_F(Picture, KeepsTheOldFileIfThereIsNoAnswer) {
    write_file(folder / "p.svg", "old");
    expect_refusal("unvex pc chance OTQ 1 --picture p.svg", 2, "OTQ");
    EXPECT_EQ(contents_of(folder / "p.svg"), "old");
}

TEST_F(Picture, ThatIsTooLargeCostsTheAnswerNothing) {
    const Outcome outcome = shell("unvex elevator solve --pairs 11x65 --part 1 --picture p.html");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("the limit is 64 elements"));
    EXPECT_EQ(outcome.out, "part 1: 771 steps, proved\n");

    write_file(folder / "wide.json",
               R"({"id":1,"width":300,"height":300,"filled":[],"sourceLength":1,"sourceSeeds":[1,2],
        "units":[{"members":[{"x":0,"y":0}],"pivot":{"x":0,"y":0}}]})");
    write_file(folder / "games.json",
               R"([{"problemId":1,"seed":1,"solution":""},{"problemId":1,"seed":2,"solution":""}])");
    const std::string score = "unvex hex score wide.json games.json --json";
    EXPECT_EQ(shell(score + " --picture p.html").out, shell(score).out);
}

TEST_F(Picture, OfASavedTreeHasTheStepsOfTheTreeItself) {
    write_file(folder / "weights", contents_of(project_folder() / "examples/weights.txt"));
    const auto steps_in = [&](const std::string& file) {
        const std::string page = contents_of(folder / file);
        const std::size_t start = page.find("&quot;weighted");
        return page.substr(start, page.find('\'', start) - start);
    };
    for (const std::string query : {"OTJLISO 1", "OI JLT -f 206677983231", "TJ ILOSZ -f 206677983231 -w weights"}) {
        ASSERT_EQ(shell("unvex pc tree " + query + " --out tree_data.js --picture own.html").status, 0);
        ASSERT_EQ(shell("unvex pc tree " + query + " --out tree.json").status, 0);
        write_file(folder / "saved.js", "\xEF\xBB\xBF" + shell(R"(sed 's/,/, /g; s/$/;\r/' tree_data.js)").out);
        for (const std::string file : {"tree_data.js", "tree.json", "saved.js"}) {
            ASSERT_EQ(shell("unvex pc view --picture view.html " + file).err, "");
            EXPECT_TRUE(steps_in("view.html") == steps_in("own.html")) << query << " " << file;
        }
    }
}

TEST_F(Picture, OfABrokenTreeIsRefused) {
    const auto expect_cause = [&](const std::string& data, const std::string& cause) {
        write_file(folder / "tree_data.js", "init_hash=0\ndata=" + data);
        expect_refusal("unvex pc view tree_data.js --picture view.html", 2, cause);
    };
    expect_cause("alert(1)", "tree_data.js:2: this is no tree_data.js");
    expect_cause("[15,0,0,[null,", "found the end");
    expect_cause("[[0],[15,7]]", "a piece from 0 to 6");
    expect_cause("[[0],[15,3]]", "no O leads from field 0 to field 15");
    std::string deep;
    for (int level = 0; level < 100'000; ++level) deep += "[15,0,0,[";
    expect_cause(deep, "no more than ten moves");
}

}  // namespace
}  // namespace unvex::testing
