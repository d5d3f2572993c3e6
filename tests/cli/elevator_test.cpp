#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/elevator/formats.hpp>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

class ElevatorProgram : public ProgramTest {
protected:
    // Each part's steps or verdict.
    [[nodiscard]] std::string answers_of(const std::string& arguments, std::string_view input = "") const {
        const Outcome outcome =
            shell("unvex elevator solve " + arguments + " | grep ^part | cut -d' ' -f3 | tr -d ,: | xargs", input);
        return outcome.out.substr(0, outcome.out.size() - 1);
    }
};

std::vector<std::pair<int, int>> kinds_of(const std::vector<elevator::Element>& elements) {
    std::vector<std::pair<int, int>> kinds(elements.size());
    std::ranges::transform(elements, kinds.begin(),
                           [](const auto& element) { return std::pair{element.generator, element.chip}; });
    std::ranges::sort(kinds);
    return kinds;
}

TEST_F(ElevatorProgram, PassesTheOracleTables) {
    const std::filesystem::path data = shared_folder() / "elevator";
    if (!std::filesystem::exists(data)) GTEST_SKIP() << "no ../shared";
    const auto for_each_row = [&](const char* table,
                                  const std::function<void(std::span<const std::string_view>)>& check) {
        const std::string text = contents_of(data / table);
        const std::vector<Line> lines = lines_of(text);
        ASSERT_GT(lines.size(), 3);
        for (const Line& line : std::span{lines}.subspan(1)) {
            SCOPED_TRACE(line.text);
            check(fields_of(line.text, "\t"));
        }
    };
    for_each_row("expected.tsv", [&](auto row) {
        EXPECT_EQ(answers_of(fmt::format("'{}' --plan", (data / "cases" / row[0]).string())),
                  fmt::format("{} {}", row[1], row[2]));
    });
    for_each_row("shapes.tsv", [&](auto row) {
        EXPECT_EQ(kinds_of(elevator::read_elements(contents_of(data / "cases" / row[0]), 4)),
                  kinds_of(elevator::read_pairs(row[1], 4)));
    });
    for_each_row("general.tsv", [&](auto row) {
        EXPECT_EQ(answers_of(fmt::format("--floors {} --capacity {} --pairs '{}' --part 1", row[0], row[1], row[2])),
                  row[3]);
    });
    for_each_row("huge.tsv",
                 [&](auto row) { EXPECT_EQ(answers_of(fmt::format("--pairs '{}' --part 1 --plan", row[0])), row[1]); });
}

TEST_F(ElevatorProgram, ReadsSentencesAsPeopleSaveThem) {
    for (const char* text :
         {"The first floor contains a tin generator and a tin-compatible microchip.\n",
          "\xef\xbb\xbf--- Day 11: Generators ---\r\n\r\n  THE 1ST FLOOR contains An TIN\r\ngenerator; tin microchip",
          "# mine\nSecond floor: nothing. # a lead generator\n#\nFirst floor: a tin generator. A tin microchip.",
          "my input\n11x1\n",
          "The\u00a0first\u00a0floor\u00a0contains\u00a0a tin generator\n tin\u2011compatible microchip"}) {
        EXPECT_EQ(answers_of("-", text), "3 27") << text;
    }
}

TEST_F(ElevatorProgram, NamesTheLineAndCauseOfBadInput) {
    for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"The first floor contains\na tin genrator.", "in:2: 'tin genrator.' is not"},
             {"The first floor contains a tin-compatible microchp, a tin generator", "in:1: 'tin-compatible microchp"},
             {"\nThe first floor contains a tin generator.\nA Tin generator",
              "in:3: the generator of 'tin' is already on floor 1"},
             {"The frist floor contains nothing.", "'frist' is no floor"},
             {"The fifth floor contains nothing.", "no fifth floor, only 4"},
             {"The first floor contains a generator.", "'generator' has no name"},
             {"The first floor contains a", "ends in the middle"},
             {"A tin generator.\nThe first floor contains nothing.", "in:1: an item comes before any floor"},
             {"111x2\n11x1", "in:1: '111x2' is not"},
             {"23*4\n11x1", "in:1: '23*4"},
             {"The first floor contains", "middle of a sentence"},
             {"11x1\n25x1", "in:2: '25x1': the building has only 4"},
             {"11x99999999999", "limit of 1000000"},
             {"", "empty"}}) {
        write_file(folder / "in", text);
        expect_refusal("unvex elevator solve in", 2, cause);
    }
    const Outcome misspelt =
        shell("unvex elevator solve -", "The first floor contains a tin generator and a tim-compatible microchip.");
    EXPECT_THAT(misspelt.err, HasSubstr("'tim' has no generator"));
}

TEST_F(ElevatorProgram, WritesPlansAsJsonWithTheItemsNames) {
    EXPECT_EQ(
        shell("unvex elevator solve - --floors 2 --plan --json --part 1", "first floor: elerium generator").out,
        R"({"part":1,"verdict":"solved","steps":1,"status":"proved","plan":[{"to":2,"items":["elerium generator"]}]})"
        "\n");
    EXPECT_THAT(shell("unvex elevator solve - --plan --json", "first floor: elerium generator, elerium microchip").out,
                HasSubstr("elerium2 microchip"));
    EXPECT_THAT(shell("unvex elevator solve --pairs '21 31' --json").out,
                HasSubstr(R"({"part":2,"verdict":"illegal","steps":null)"));
}

TEST_F(ElevatorProgram, StopsAHugeSearchAtItsLimits) {
    expect_refusal("unvex elevator solve --floors 9 --pairs '11x9 23x9 45x9 67x9' --memory 20", 3, "memory limit");
    expect_refusal(
        "unvex elevator solve --floors 9 --capacity 60 --pairs '11x99 12x99 13x99 14x99 15x99 16x99' --time 0.2", 3,
        "limit");
}

}  // namespace
}  // namespace unvex::testing
