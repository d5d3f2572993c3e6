// What the help and the manual show must be what the program does.

#include <sstream>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

class Examples : public ProgramTest {
protected:
    // As the help lists them.
    [[nodiscard]] std::vector<std::string> verbs_under(const std::string& words) const {
        std::istringstream lines{shell("unvex " + words + " --help | sed '1,/^Subcommands:/d'").out};
        std::vector<std::string> verbs;
        for (std::string word, summary; lines >> word && std::getline(lines, summary);) {
            std::ranges::copy(verbs_under(word.insert(0, words.empty() ? "" : words + " ")), std::back_inserter(verbs));
        }
        return verbs.empty() ? std::vector{words} : verbs;
    }
};

TEST_F(Examples, InTheHelpRun) {
    std::filesystem::create_directory_symlink(project_folder() / "examples", folder / "examples");
    for (const std::string& verb : verbs_under("")) {
        // These are slow or do not end, and have tests of their own.
        if (verb == "pc table export" || verb == "pc table import" || verb == "web") continue;
        const Outcome help = shell("unvex " + verb + " --help");
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out, HasSubstr("Usage: unvex " + verb));
        constexpr std::string_view heading = "Example:\n";
        const std::string example = help.out.substr(help.out.find(heading) + heading.size());
        EXPECT_THAT(example, HasSubstr("unvex " + verb));
        const Outcome outcome = shell(example);
        EXPECT_EQ(outcome.status, verb == "slither check145" ? 7 : 0) << example << outcome.err;
        EXPECT_NE(verb == "slither check145" ? outcome.err : outcome.out, "");
    }
}

// In a `console` block, each line that starts with `$ ` is a command, and the lines up to the next are its output.
std::vector<std::pair<std::string, std::string>> transcripts_in(const std::string& page) {
    std::vector<std::pair<std::string, std::string>> transcripts;
    std::istringstream lines{page};
    bool in_block = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("```")) {
            in_block = line == "```console";
        } else if (in_block && line.starts_with("$ ")) {
            transcripts.emplace_back(line.substr(2), "");
        } else if (in_block) {
            transcripts.back().second += line + "\n";
        }
    }
    return transcripts;
}

TEST_F(Examples, InTheManualPrintWhatItShows) {
    std::filesystem::create_directory_symlink(project_folder() / "examples", folder / "examples");
    std::filesystem::create_directory_symlink(std::filesystem::path{UNVEX_PROGRAM}.parent_path(), folder / "build");
    std::vector pages{project_folder() / "README.md"};
    std::ranges::copy(std::filesystem::directory_iterator{project_folder() / "docs"}, std::back_inserter(pages));
    std::size_t commands = 0;
    for (const std::filesystem::path& page : pages) {
        if (page.extension() != ".md") continue;
        const auto transcripts = transcripts_in(contents_of(page));
        commands += transcripts.size();
        for (const auto& [command, output] : transcripts) {
            EXPECT_EQ(shell(command).out, output) << page << ": " << command;
        }
    }
    EXPECT_GT(commands, 20);
}

// The first `sh` block of each page, made small. The installed library and the checker's link have tests of their own.
TEST_F(Examples, ThatAreScriptsRun) {
    std::filesystem::create_directory_symlink(project_folder() / "examples", folder / "examples");
    const auto output_of = [&](const std::string& page, const std::string& edits) {
        const std::string text = contents_of(project_folder() / "docs" / page);
        const std::size_t start = text.find("```sh\n") + 6;
        write_file(folder / "script", text.substr(start, text.find("```", start) - start));
        return shell("sed '" + edits + "' script | HOME=$PWD sh -e").out;
    };
    EXPECT_THAT(output_of("hex.md", "s/-t 5/-t 0.5/; $a cat games.json"), HasSubstr("busy bee"));
    EXPECT_THAT(output_of("stones-proof.md", "s/prove 6/prove 3/; s/100/4/g"), HasSubstr("a(3) = 28, proved"));
    EXPECT_THAT(
        output_of("api.md",
                  R"(s/web &/web --port 0 >address \& trap "kill $!" EXIT; until [ -s address ]; do sleep 0.1; done/
                                       s|http://127.0.0.1:7145/|$(cat address)|)"),
        HasSubstr(R"("wins":"206")"));
}

// The table's long searches are cut short, and its capitals stand for the user's own.
TEST_F(Examples, ToStartWithRun) {
    std::filesystem::create_directory_symlink(project_folder() / "examples", folder / "examples");
    write_file(folder / "README.md", contents_of(project_folder() / "README.md"));
    std::istringstream lines{
        shell(R"(sed -n '/^## Start here/,/^## Speed/p' README.md | grep -o '`unvex [^`]*`' | tr -d '`' |
        sed 's/FUMEN/v115@9gD8DeF8CeG8BeH8CeC8JeAgH/; s/-time 600/-searches 2/; s/-t 5/-t 0.5/; /IN OUT\|hydra/d')")
            .out};
    std::size_t commands = 0;
    for (std::string line; std::getline(lines, line); ++commands) {
        const Outcome outcome = shell(line);
        EXPECT_EQ(outcome.status, 0) << line << outcome.err;
        EXPECT_NE(outcome.out, "") << line;
    }
    EXPECT_GT(commands, 5);
}

}  // namespace
}  // namespace unvex::testing
