#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unvex/core/text.hpp>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

using nlohmann::json;

constexpr std::string_view opener = "v115@9gD8DeF8CeG8BeH8CeC8JeAgH";

class PcKnownProgram : public ProgramTest {
protected:
    [[nodiscard]] json answer_of(const std::string& arguments) const {
        const Outcome outcome = shell("set -f; unvex pc " + arguments + " --json");
        EXPECT_EQ(outcome.status, 0) << arguments << outcome.err;
        return json::parse(outcome.out, nullptr, false);
    }

    [[nodiscard]] std::string share_of(const std::string& arguments) const {
        const json answer = answer_of(arguments);
        return answer.value("wins", "") + "/" + answer.value("total", "");
    }

    [[nodiscard]] std::string fumen(const std::string& arguments) const {
        return shell("unvex pc fumen " + arguments).out;
    }

    static void for_each_row(const char* table, const std::function<void(std::vector<std::string>)>& check) {
        const std::string text = contents_of(shared_folder() / "pc" / table);
        const std::vector<Line> lines = lines_of(text);
        ASSERT_GT(lines.size(), 5);
        for (const Line& line : std::span{lines}.subspan(1)) {
            SCOPED_TRACE(line.text);
            const auto fields = fields_of(line.text, "\t");
            check({fields.begin(), fields.end()});
        }
    }
};

TEST_F(PcKnownProgram, PassesTheOracleTables) {
    if (!std::filesystem::exists(shared_folder())) GTEST_SKIP() << "no ../shared";
    const auto options_of = [](const auto& row) {
        return fmt::format(" --field {} --lines {} --pattern '{}' --kicks {}", row[0], row[1], row[2], row[3]);
    };
    for_each_row("percent.tsv",
                 [&](const auto& row) { EXPECT_EQ(share_of("percent" + options_of(row)), row[4] + "/" + row[5]); });
    for_each_row("path.tsv", [&](const auto& row) {
        json path = answer_of("path" + options_of(row));
        std::vector<std::string> unused;
        for (const char* piece : {"T", "I", "L", "J", "S", "Z", "O"}) {
            unused.push_back(piece + ("=" + path["unused"].value(piece, "")));
        }
        EXPECT_EQ(json({path["wins"], path["total"], path["unique"], path["minimal"],
                        answer_of("minimals" + options_of(row))["count"], fmt::format("{}", fmt::join(unused, ","))}),
                  json(std::vector(row.begin() + 4, row.begin() + 10)));
    });
    for_each_row("cover.tsv", [&](const auto& row) {
        json cover =
            answer_of(fmt::format("cover -t {} -p '{}' -K {} -H {} -d {}", row[0], row[1], row[2], row[3], row[4]));
        std::vector<std::string> covered;
        for (const json& setup : cover["setups"]) covered.push_back(setup["wins"]);
        EXPECT_EQ(json({fmt::format("{}", fmt::join(covered, ",")), cover["any"], cover["all"], cover["total"]}),
                  json(std::vector(row.begin() + 5, row.begin() + 9)));
    });
}

TEST_F(PcKnownProgram, TakesAFieldInEveryForm) {
    write_file(folder / "drawn.txt",
               "\xef\xbb\xbfMy opener\r\n4\r\n# top first\r\nxxxx____xx\r\n\r\nX X X X . . . X X X\r\nLLLL__JJJJ # "
               "here\r\nXXXX___XXX\r\n");
    write_file(folder / "hashes.txt", "####....##\n####...###\n####..####\n####...###\n");
    write_file(folder / "link.txt",
               "# an opener\nhttps://knewjade.github.io/fumen-for-mobile/#?d=v115%409gD8DeF8CeG8B?eH8CeC8JeAgH&x=1\n");
    const std::string hash{trimmed(fumen(fmt::format("{} --to hash | tr -d '\\n'", opener)))};
    for (const std::string field :
         {"drawn.txt", "hashes.txt", "link.txt", "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX", hash.c_str()}) {
        EXPECT_EQ(share_of("percent -p '*p4' -fp " + field), "514/840") << field;
        EXPECT_EQ(share_of("chance TI 5 --field " + field), share_of(fmt::format("chance TI 5 --field {}", opener)))
            << field;
    }
}

TEST_F(PcKnownProgram, ReadsAndWritesFumens) {
    for (const std::string text :
         {"v115@vhAAgH", "v115@RhF8DeF8NeAgH", "v115@vhAAgWKAlvs2AUr78AwhBAA", "v115@RhA8IeB8EeL8Ae7yOvhAAAA",
          "v115@vhCVQYWAFLDmClcJSAVDEHBEooRBToAVBUHBAATpBA?AA"}) {
        EXPECT_EQ(fumen("'" + text + "' --to fumen"), text + "\n");
    }
    EXPECT_EQ(fumen("v115@vhAAgWKAlvs2AUr78AwhBAA"), "# あ a\n  __________\n");
    EXPECT_EQ(fumen("v115@RhA8IeB8EeL8Ae7yOvhAAAA -P 2"), "  _____OO__X\n  XXX__OO_XX\n  _XXXXXXXXX\n");
    json quiz = answer_of("fumen v115@vhCVQYWAFLDmClcJSAVDEHBEooRBToAVBUHBAATpBA?AA");
    EXPECT_EQ(quiz["pages"][1]["comment"], "#Q=[S](O)");
    EXPECT_EQ(quiz["pages"][2]["comment"], "#Q=[](S)");
    EXPECT_EQ(share_of("percent -t v115@vhCVQYWAFLDmClcJSAVDEHBEooRBToAVBUHBAATpBA?AA -c 2 -p '*p4'"), "0/840");
}

TEST_F(PcKnownProgram, CoversWhatPathListsWhetherGluedOrNot) {
    const std::string options = fmt::format(" -t {} -p '*p4'", opener);
    json path = answer_of("path" + options);
    ASSERT_EQ(path["solutions"].size(), 18);
    for (const char* glued : {"yes", "no"}) {
        std::string fumens;
        json listed = answer_of("path" + options + " -s " + glued);
        for (const json& solution : listed["solutions"]) fumens += solution["fumen"].get<std::string>() + "\n";
        write_file(folder / "all.txt", fumens);
        json cover = answer_of("cover all.txt -p '*p4'");
        for (std::size_t index = 0; index < 18; ++index) {
            EXPECT_EQ(cover["setups"][index]["wins"], path["solutions"][index]["wins"]);
        }
    }
    const std::string unglued = path["solutions"][0]["fumen"];
    EXPECT_EQ(fumen("'" + unglued + "' --to glued | unvex pc fumen - --to unglued | unvex pc fumen - | tail -4"),
              fumen("'" + unglued + "' | tail -4"));
    EXPECT_EQ(shell("unvex pc path" + options +
                    " -f csv -k pattern -o output/path.csv; grep -c . output/path.csv; grep ^SZTL output/path.csv")
                  .out,
              "841\nSZTL,0,,,\n");
}

TEST_F(PcKnownProgram, ReadsPatterns) {
    write_file(folder / "queues.txt", "# two\r\nt\r\n\r\n[IO]\r\n");
    for (const auto& [pattern, total] :
         std::initializer_list<std::pair<const char*, const char*>>{{"*!", "840"},
                                                                    {"T***;*p4", "1063"},
                                                                    {"t, [^ti]p2 [SZ]", "40"},
                                                                    {"[SSZ]!T", "3"},
                                                                    {"[TI[LJ][SZ]]!", "96"},
                                                                    {"*p4{S<Z}", "360"},
                                                                    {"*p4{T=1&&2:!(I=1||/o/)}", "256"},
                                                                    {"(T,*){[TI]=2},SZ", "1"},
                                                                    {"<queues.txt>SZO", "3"},
                                                                    {"*!,*!,*!,*!", "840"}}) {
        EXPECT_EQ(answer_of(fmt::format("percent -t {} -p '{}'", opener, pattern))["total"], total) << pattern;
    }
}

TEST_F(PcKnownProgram, CountsSavesAndMinimalsForThem) {
    const std::string options = fmt::format(" -t {} -p '*p4'", opener);
    json saves = answer_of("saves" + options + " -w 'T,!T,^T,T&&!T,/^T/||TT'");
    const auto wins = [&](std::size_t wish) { return std::stoi(saves["wishes"][wish]["wins"].get<std::string>()); };
    const std::string without_t = answer_of(fmt::format("percent -t {} -p '[^T]p4'", opener))["wins"];
    EXPECT_EQ(wins(0), 64 + std::stoi(without_t));
    EXPECT_EQ(wins(0) + wins(1), 514);
    EXPECT_GT(wins(2), wins(1));
    EXPECT_EQ(wins(3), 0);
    EXPECT_EQ(wins(4), wins(0));
    EXPECT_EQ(answer_of("minimals" + options + " --save T")["wins"], std::to_string(wins(0)));
    EXPECT_EQ(answer_of("minimals" + options)["count"], "16");
}

TEST_F(PcKnownProgram, UsesKickFilesAndDemands) {
    std::string file;
    for (const char piece : std::string_view{"IJLOSTZ"}) {
        for (const char* turn : {"NE", "ES", "SW", "WN", "EN", "SE", "WS", "NW"}) {
            file += fmt::format("{}.{}={}\r\n", piece, turn, file.empty() ? "(0, 0)" : "&I.NE");
        }
    }
    write_file(folder / "none.properties", file);
    const std::string triple = "-t XX________/X_________/X_XXXXXXXX/X__XXXXXXX/X_XXXXXXXX";
    const std::string slot = "XX________/X_________/XTXXXXXXXX/XTTXXXXXXX/XTXXXXXXXX";
    EXPECT_EQ(share_of("cover -p T -M tst " + slot), "1/1");
    EXPECT_EQ(share_of("cover -p T -ms 0 " + slot), "0/1");
    EXPECT_EQ(share_of("cover -p T -M tetris " + slot), "0/1");
    EXPECT_EQ(share_of("setup -p T --fill purple -d tst -t " + slot), "1/1");
    EXPECT_EQ(share_of("setup -p T --fill T -K none.properties -t " + slot), "0/1");
    expect_refusal("sed -i /O.WS/d none.properties; unvex pc percent -p T -K none.properties " + triple + " -c 5", 2,
                   "O.WS is missing");
}

TEST_F(PcKnownProgram, PropsUpAShapeFromItsMargin) {
    const std::string shape = " --fill I --margin O --field IIII______/OOOO______";
    EXPECT_EQ(share_of("setup -p I,I" + shape), "1/1");
    EXPECT_EQ(share_of("setup -p I" + shape), "0/1");
}

TEST_F(PcKnownProgram, PointsAtWhatIsWrong) {
    for (const auto& [arguments, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"percent -t v115@9gD8DeF8Ce -p T", "on page 1, at character 10 after the @: it ends"},
             {"percent -t 'v115@9g!8' -p T", "'!' is no character"},
             {"percent -t v110@7eEA4G -p T", "only version 115"},
             {"percent -p 'T,*p8'", "from 1 to 7, at character 6"},
             {"percent -p '[TIX]!'", "character 4:\n  '[TIX]!'\n      ^"},
             {"percent -p '*!{T<}'", "a piece is missing"},
             {"percent -p '*p7'", "has only 7 pieces, but the clear takes 10"},
             {"percent -p '***********'", "limit of 67108864 queues"},
             {"percent -c 3 -p '*!'", "30 empty cells, which is not a multiple of 4"},
             {"percent -c 1 -t XX________/XX________ -p '*!'", "2 rows high"},
             {"percent -t 'XX________\nXX_______' -p '*!'", ":2: 'XX_______' is no row"},
             {"percent -p T -t 'XXXXXXXXB_\nXXXXXX____'", "is no row"},
             {"percent -p T -t XXXXXX___/XXXXXX____", "'XXXXXX___' is no row"},
             {"percent -p T -t 'v115@vhAAgH;v115@vhAAgH'", "several fumens"},
             {"cover -p T 'v115@vhAAgH#2-5'", "does not pick pages"},
             {"path -p T -so yes", "no counterpart"},
             {"percent -c 2 -p '*!' -d 180", "no half turns"},
             {"saves -c 2 -p '*!' -w 'T&&'", "expected pieces"},
             {"fumen TTT_______ --to glued", "no whole pieces"}}) {
        expect_refusal(std::string{"unvex pc "} + arguments, 2, cause);
    }
    expect_refusal("unvex pc path -p '*p7,*p4' --memory 200", 3, "memory limit");
    expect_refusal("unvex pc percent -c 6 -p '*!,TILJSZO,*p2' --time 0.2", 3, "time limit");
}

TEST_F(PcKnownProgram, ChanceNeedsNoTableForAFieldWithSomePieces) {
    const std::string query = "unvex pc tree TIJ LOSZ -f v115@9gilGeglAtHeBtR4FeAtR4QeAgH --out - ";
    const Outcome own = shell("UNVEX_CACHE=empty " + query + "&& test ! -e empty");
    EXPECT_EQ(own.status, 0);
    EXPECT_EQ(own.out, shell(query).out);
    // With every piece in sight, the chance is whether percent finds a clear.
    for (const std::string kicks : {"srs", "tetrio"}) {
        for (const std::string queue : {"TJLOS", "OSZIT", "LZJTO"}) {
            const std::string options = " --field X_XX__XXXX/XX_____X_X/XXX__XXXXX/XXXX_X____ --kicks " + kicks;
            EXPECT_EQ(share_of(fmt::format("chance {} 7{}", queue, options)),
                      share_of(fmt::format("percent -p {}{}", queue, options)));
        }
    }
}

}  // namespace
}  // namespace unvex::testing
