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
    for (const char* page : {"README.md", "docs/pc.md", "docs/pc-players.md", "docs/slither.md", "docs/stones.md",
                             "docs/stones-proof.md", "docs/hex.md", "docs/elevator.md", "docs/pictures.md"}) {
        const auto transcripts = transcripts_in(contents_of(project_folder() / page));
        EXPECT_FALSE(transcripts.empty()) << page;
        for (const auto& [command, output] : transcripts) {
            EXPECT_EQ(shell(command).out, output) << page << ": " << command;
        }
    }
}

}  // namespace
}  // namespace unvex::testing
