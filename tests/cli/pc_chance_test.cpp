#include <sstream>

#include <nlohmann/json.hpp>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

using nlohmann::json;
using PcChance = ProgramTest;

std::vector<json> answers_of(const Outcome& outcome) {
    std::vector<json> answers;
    std::istringstream lines{outcome.out};
    for (std::string line; std::getline(lines, line);) answers.push_back(json::parse(line));
    return answers;
}

TEST_F(PcChance, DrawsTheBestMove) {
    const Outcome outcome = shell("unvex pc chance iz l --field 1083405500415");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.out,
              "IZ with bag L: 1/1 (100.00%), proved\nBest move: hold, then place I, to field 1099511627775\n"
              "  XXXXXXIIII\n  XXXXXXXXXX\n  XXXXXXXXXX\n  XXXXXXXXXX\n");
    EXPECT_EQ(shell("unvex pc chance SZ L --field 1083405500415").out,
              "SZ with bag L: 0/1 (0.00%), proved\nNo move gains anything.\n");
}

TEST_F(PcChance, GivesEveryFirstMoveAsJson) {
    const json answer = json::parse(shell("unvex pc chance ijlostz 7 --json --moves").out);
    EXPECT_EQ(answer["queue"], "IJLOSTZ");
    EXPECT_EQ(answer["wins"], "838");
    EXPECT_EQ(answer["total"], "840");
    EXPECT_EQ(answer["status"], "proved");
    EXPECT_EQ(answer["move"]["wins"], "838");
    EXPECT_EQ(answer["moves"].size(), 34 + 17);
    EXPECT_EQ(std::ranges::count(answer["moves"], answer["move"]), 1);
    for (const json& move : answer["moves"]) EXPECT_EQ(move["hold"], move["piece"] == "I");
}

TEST_F(PcChance, CountsTwoLineClears) {
    EXPECT_THAT(shell("unvex pc chance OO ILTZ -f 821055 --two-line").out, HasSubstr("468/1008"));
    EXPECT_THAT(shell("unvex pc chance OO ILTZ -f 1048575 --two-line").out,
                HasSubstr("24/24 (100.00%), proved\nThe field is already clear."));
    EXPECT_EQ(shell("unvex pc tree IO 7 -f 1033215 --two-line --out -").out,
              "init_hash=1033215\ndata=[[0],[1048575,0]]");
}

TEST_F(PcChance, WritesTheTreeThatItReports) {
    const json answer = json::parse(shell("unvex pc tree oi jlt -f 206677983231 --out tree.json --json").out);
    const json tree = json::parse(contents_of(folder / "tree.json"));
    EXPECT_EQ(answer["wins"], "2");
    EXPECT_EQ(tree["init_hash"], 206677983231);
    EXPECT_EQ(answer["move"]["field"].get<std::string>(), tree["data"][0].dump());
    EXPECT_EQ(tree["data"][2], 6 - 2);
}

TEST_F(PcChance, KeepsAnOldTreeWhenTheQueryFails) {
    write_file(folder / "tree.js", "old");
    expect_refusal("unvex pc tree IJ 7 --field 1 --out tree.js", 2, "not a multiple of 4");
    expect_refusal("ulimit -f 1; unvex pc tree IJLOSTZ 7 --out tree.js", 3, "cannot write tree.js: File too large");
    EXPECT_EQ(contents_of(folder / "tree.js"), "old");
}

TEST_F(PcChance, WritesThroughStreamsAndLinks) {
    const std::string tree = "unvex pc tree IZ L -f 1083405500415 --out ";
    const std::string text = "init_hash=1083405500415\ndata=[[0],[1099511627775,0]]";
    EXPECT_EQ(shell("echo keep >log; " + tree + "/dev/stdout >>log; " + tree + "/dev/fd/3 3>>log").status, 0);
    EXPECT_EQ(contents_of(folder / "log"), "keep\n" + text + text);
    EXPECT_EQ(shell("ln -s target link; " + tree + "link").status, 0);
    EXPECT_EQ(contents_of(folder / "target"), text);
    expect_refusal("ln -s loop loop; " + tree + "loop", 2, "cannot write loop");
}

TEST_F(PcChance, BatchReportsABadLineAndGoesOn) {
    write_file(folder / "batch.csv",
               "\xEF\xBB\xBFqueue,bag\r\nijlostz,7\r\n\r\nIJX,7\r\nOTJLISO;1\r\nIJLOSTZ\r\nTSOZJIL\t2");
    const Outcome outcome = shell("unvex pc chance --batch batch.csv --json");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("batch.csv:4: unknown piece 'X'"));
    EXPECT_THAT(outcome.err, HasSubstr("batch.csv:6: expected a queue and a bag"));
    std::string seen;
    for (const json& answer : answers_of(outcome)) {
        seen += answer["line"].dump() + ":" + answer["wins"].get<std::string>() + " ";
    }
    EXPECT_EQ(seen, "2:838 5:206 7:84 ");
}

TEST_F(PcChance, BatchIsTheSameForEveryThreadCount) {
    std::string queue = "IJLOSTZ";
    std::string batch;
    for (int line = 0; line < 100 && std::ranges::next_permutation(queue).found; ++line) {
        batch += queue.substr(2) + " 2\n";
    }
    const Outcome alone = shell("unvex pc chance --batch - -f 15 --json --threads 1", batch);
    EXPECT_EQ(alone.status, 0);
    EXPECT_EQ(answers_of(alone).size(), 100);
    EXPECT_EQ(shell("unvex pc chance --batch - -f 15 --json --threads 4", batch).out, alone.out);
}

TEST_F(PcChance, NamesTheCauseOfBadInput) {
    write_file(folder / "short.txt", "null 1 2 3 4 5 6 7\nI 1 2\n");
    expect_refusal("unvex pc chance IJLOSTX 7", 2, "unknown piece 'X'");
    expect_refusal("unvex pc chance IJLOSTT 1", 2, "a bag of 1 is impossible");
    expect_refusal("unvex pc chance IJ 7 --field 7", 2, "filled cells, 3, is not a multiple of 4");
    expect_refusal("unvex pc chance IJ 7 --field v115@zgC8FeE8DeG8CeH8BeI8AeB8JeAgH", 2, "5 rows high");
    expect_refusal("unvex pc chance IJ 7 --field 1099511627775", 2, "already a perfect clear");
    expect_refusal("unvex pc chance IJ 7 --weights short.txt", 2, "short.txt:2: the row of I has 2 weights");
    expect_refusal("unvex pc chance IJ 7 --weights absent", 2, "cannot read absent: No such file");
    expect_refusal("unvex pc chance --batch .", 2, "Is a directory");
    expect_refusal("unvex pc chance --batch /dev/zero", 2, "longer than the limit");
    expect_refusal("unvex pc chance --batch -", 2, "there are no queries");
    expect_refusal("unvex pc chance IJ 7 --batch short.txt", 2, "excludes");
    expect_refusal("unvex pc chanse", 2, "'chanse' is none of chance, tree");
    expect_refusal("unvex pc chance IJ 7 -t v115@vhAAgH", 2, "a fumen goes after --field");
    expect_refusal("unvex slither check145 in out ans report", 3, "FAIL");
    expect_refusal("unvex pc chance IJ", 2, "bag: missing");
    expect_refusal("unvex pc chance IJ 7 --threads 0", 2, "--threads");
    expect_refusal("unvex pc tree IJ 7", 2, "--out is required");
    expect_refusal("unvex pc tree IJ 7 --out - --json", 2, "cannot be combined");
    expect_refusal("unvex pc tree IJ 7 --out absent/tree.js", 2, "cannot write absent/tree.js");
    expect_refusal("unvex pc", 2, "a command is missing");
}

TEST_F(PcChance, StopsAtALimit) {
    expect_refusal("unvex pc chance JL 7 --time 0.001", 3, "time limit");
    expect_refusal("unvex pc chance JL 7 --memory 010", 3, "and has 10 MB");
    expect_refusal("(sleep 0.3; yes JL 7 | head -1000) | unvex pc chance --batch - --time 0.1", 3, "time limit");
    expect_refusal("unvex pc chance IJLOSTZ 7 >/dev/full", 3, "No space left");
}

}  // namespace
}  // namespace unvex::testing
