// The limits of docs/limits.md: past each, the refusal is quick and names it. Below them, long inputs take linear time.

#include <fmt/format.h>

#include "support/caps.hpp"
#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

struct Case {
    // A shell line, in which `repeat N TEXT` prints a text over and over, and `rows N TEXT` does so a line each.
    std::string line;
    std::string expected;
};

class Limits : public ProgramTest {
protected:
    Limits() { std::filesystem::copy(project_folder() / "examples", folder.path()); }

    [[nodiscard]] static std::string with_helpers(const std::string& line) {
        return capped(R"(rows() { yes -- "$2" 2> /dev/null | head -n "$1"; }; repeat() { rows "$@" | tr -d '\n'; }; )" +
                      line);
    }

    void expect_refusals(std::initializer_list<Case> cases) const {
        for (const auto& [line, cause] : cases) expect_refusal(with_helpers(line), 2, cause);
    }

    void expect_answers(std::initializer_list<Case> cases) const {
        for (const auto& [line, answer] : cases) {
            EXPECT_THAT(shell(with_helpers("(" + line + ") 2>&1 | tail -n 1")).out, HasSubstr(answer)) << line;
        }
    }
};

TEST_F(Limits, OfFiles) {
    expect_refusals({{"unvex slither count /dev/zero", "limit of 64 MB"},
                     {"unvex elevator solve /dev/zero", "limit of 256 MB"},
                     {"unvex hex show /dev/zero", "limit of 256 MB"},
                     {"unvex stones score /dev/zero", "limit of 1 MB"},
                     {"rows 10000001 '' | unvex stones verify -", "limit of 10000000 lines"}});
}

TEST_F(Limits, OfPerfectClears) {
    expect_refusals(
        {{"unvex pc chance IJLOSTZIJLOS 7", "2 to 11"},
         {"unvex pc percent -p T -c 7", "from 1 to 6"},
         {"rows 24 X_________ | unvex pc fumen -", "at most 23 rows"},
         {"(printf v115@; repeat 1563 vh/$(repeat 64 AgH)) | unvex pc fumen -", "limit of 100000 pages"},
         {"(printf v115@vh/AgW//; repeat 5120 A; repeat 63 AgH; repeat 300 vh/$(repeat 64 AgH)) | unvex pc fumen -",
          "limit of 64 MB"},
         {"unvex pc percent -p \"T{/$(repeat 1001 T)/}\"", "may have 1000 characters"},
         {"unvex pc percent -p '***********'", "limit of 67108864 queues"},
         {"unvex pc percent -p \"[$(repeat 21 '[*]')]p11\"", "limit of 67108864 queues"},
         {"unvex pc percent -p \"$(repeat 22 T){T=1}\"", "may have 21 pieces"},
         {"unvex pc percent -p \"[$(repeat 22 T)]\"", "1 to 21 pieces"},
         {"repeat 1000000 '(' > p; unvex pc percent -p '<p>'", "nested more than 64 deep"},
         {"unvex pc percent -p \"T{$(repeat 10000 '!')T=1}\"", "nested more than 64 deep"},
         {"unvex pc saves -p '*p7' -w \"$(repeat 10000 '^')T\"", "nested more than 64 deep"},
         {"echo '<p>;<p>' > p; unvex pc percent -p '<p>'", "name each other too deeply"},
         {"echo \"I.NE=$(repeat 33 '(0,0)')\" > k.properties; unvex pc percent -p T -K k.properties", "32 kicks"},
         {"rows 21 IIII______ | unvex pc cover - -p I", "1 to 20 pieces"},
         {"echo 'I.NE=(9,0)' > k.properties; unvex pc percent -p T -K k.properties", "up to 3 cells"}});
}

TEST_F(Limits, OfSlitherlink) {
    expect_refusals({{"echo slither/1001/1/ | unvex slither solve -", "1000 cells a side"},
                     {"echo 1000x101t0:a | unvex slither solve -", "100000 in all"},
                     {"rows 100000 '1.2' | unvex slither solve -", "1000 cells a side"},
                     {"unvex slither generate --size 4000000000x4000000000", "1000 cells a side"}});
    expect_refusal(with_helpers("rows 100000 slither/1000/100/ | unvex slither solve -"), 3, "500 million cells");
}

TEST_F(Limits, OfStones) {
    expect_refusals({{"seq 130 | xargs | unvex stones score -", "more than 64 ones"},
                     {"echo 0 1000000000000001 | unvex stones score -", "limit of 10^15"},
                     {"echo '(1000001)' | unvex stones verify -", "limit of a million"},
                     {"echo '(1,-1999,1)' | unvex stones records --add -", "2000 cells across"},
                     {"unvex stones prove 8", "from 1 to 7"},
                     {"unvex stones hunt 65", "from 1 to 64"},
                     {"unvex stones prove 3 --shard 1/1000001", "up to a million"}});
}

TEST_F(Limits, OfHex) {
    const auto changed = [](std::string_view from, std::string_view to, std::string_view verb = "show") {
        return fmt::format(R"(echo "s/{}/{}/" > edit; sed -f edit hive.json | unvex hex {} -)", from, to, verb);
    };
    expect_refusals({{changed(": 9,", ": 1001,"), "from 1 to 1000"},
                     {changed(": 9,", ": 129,", "play > /dev/null"), "limit of 128"},
                     {changed(": 40,", ": 1000001,"), "from 0 to 1000000"},
                     {changed("2027", "$(repeat 10000 1,)1"), "limit of 10000"},
                     {changed("units.: .", "&$(repeat 2000 {},)"), "limit of 2000"},
                     {changed("members.: .", "&$(repeat 100000 {},)"), "limit of 100000"},
                     {changed("pivot.: ..x.: 1", "&000001"), "to 1000000"},
                     {"unvex hex play hive.json -p $(repeat 10001 a)", "limit of 10000 characters"},
                     {"repeat 20000000 [ | unvex hex show -", "deeper than the limit of 32"},
                     {"(echo [; repeat 10000000 {},) | unvex hex show -", "limit of 5000000 values"}});
}

TEST_F(Limits, OfTheElevator) {
    expect_refusals({{"unvex elevator solve --pairs 11x18446744073709551615", "limit of 1000000 elements"},
                     {"unvex elevator solve --pairs 11 --floors 10", "to 9"},
                     {"unvex elevator solve --pairs 11 --capacity 65", "to 64"},
                     {"unvex elevator solve --pairs 11x65534 --floors 5", "65533"}});
}

// Each input has about a megabyte, which a quadratic reader would not finish under the cap.
TEST_F(Limits, LongInputsAreReadInLinearTime) {
    expect_answers(
        {{"(rows 500000 ,; echo 3) | unvex slither convert - --size 1x1", "1 1 3"},
         {"(printf '1  1'; repeat 500000 ' '; echo; rows 100000 '1  1') | unvex slither convert -", "past the limits"},
         {"repeat 50000 'slither/1/1/4 ' | unvex slither convert -", "1 1 4"},
         {"repeat 300000 '(I)' > p; unvex pc percent -c 1 -t XXXXXX____ -p '<p>' --json", R"("wins":"1")"},
         {R"((echo [; rows 25000 '{"problemId":100,"seed":7,"solution":"al"},'; tail -n 2 hive-games.json) |
                        unvex hex score hive.json -)",
          "100: "},
         {"repeat 100000 '(1,2,1);' | unvex stones verify -", "right: 2 ones"},
         {"repeat 300000 '11 ' | unvex elevator solve - --part 1", "3599991"}});
}

TEST_F(Limits, AWideMarginNeedsLittleMemory) {
    EXPECT_THAT(
        shell(
            with_helpers("(rows 4 OOOOOOOOOO; rows 2 IIIIIIIIII) | unvex pc setup -t - -f I -m O -p '*p6' --memory 50"))
            .out,
        HasSubstr("1603 ways to build it"));
}

TEST_F(Limits, EqualPiecesHaveOneOrder) {
    expect_answers({{"unvex pc path -c 6 -p $(repeat 15 O) -k solution", ",OOOOOOOOOOOOOOO,1,1,1,"}});
}

}  // namespace
}  // namespace unvex::testing
