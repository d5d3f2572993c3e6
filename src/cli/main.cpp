#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <unvex/cli/pc_hydra.hpp>
#include <unvex/cli/pc_options.hpp>
#include <unvex/cli/verbs.hpp>
#include <unvex/core/signals.hpp>

namespace unvex::cli {
namespace {

struct Family {
    const char* name;
    const char* summary;
    void (*add_verbs)(CLI::App&, Shell&);
};

constexpr std::array families{
    Family{"pc", "Tetris perfect clears", add_pc_verbs}, Family{"slither", "Slitherlink", add_slither_verbs},
    Family{"stones", "Stepping stones", add_stones_verbs}, Family{"hex", "The ICFP 2015 game", add_hex_verbs},
    Family{"elevator", "Advent of Code 2016, day 11", add_elevator_verbs}};

// The last word of the command that was understood, and the words up to it.
std::pair<const CLI::App*, std::string> innermost(const CLI::App& program) {
    const CLI::App* command = &program;
    std::string words = program.get_name();
    while (!command->get_subcommands().empty()) {
        command = command->get_subcommands().front();
        words += " " + command->get_name();
    }
    return {command, words};
}

void run(std::span<char*> command_line, Shell& shell) {
    std::vector<std::string_view> words(command_line.begin(), command_line.end());
    // Links of these names take the place of a judge's checker and of a contest's player.
    const std::filesystem::path called = std::filesystem::path{words.empty() ? "" : words[0]}.filename();
    if (called == "checker") words.insert(words.begin() + 1, {"slither", "check145"});
    if (called == "play_icfp2015") words.insert(words.begin() + 1, {"hex", "play"});
    if (words.size() >= 3 && words[1] == "pc" && words[2] == "hydra") {
        return run_pc_hydra(std::span{words}.subspan(3), shell);
    }

    shell.command = fmt::format("unvex {}", fmt::join(std::span{words}.subspan(words.empty() ? 0 : 1), " "));
    if (words.size() >= 2 && words[1] == "pc") respell_solution_finder_options(words);
    CLI::App program{"Exact solvers for hard puzzles", "unvex"};
    program.require_subcommand(0, 1)->set_version_flag("--version", "unvex " UNVEX_VERSION);
    for (const Family& family : families) {
        CLI::App& added = add_family(program, family.name, family.summary);
        // Setting up a family's options is a large part of a short run.
        if (std::ranges::count(words, family.name) > 0) family.add_verbs(added, shell);
    }
    try {
        program.parse(std::vector<std::string>(words.rbegin(), words.rend() - (words.empty() ? 0 : 1)));
    } catch (const CLI::CallForVersion& version) {
        return shell.console.print(std::string{version.what()} + "\n");
    } catch (const CLI::Success&) {
        const auto [command, name] = innermost(program);
        const std::size_t last_space = name.rfind(' ');
        return shell.console.print(command->help(last_space == std::string::npos ? "" : name.substr(0, last_space)));
    } catch (const CLI::ParseError& error) {
        throw InputError{std::string{error.what()} + " (see `" + innermost(program).second + " --help`)"};
    }
    if (const auto [command, name] = innermost(program); !command->get_subcommands({}).empty()) {
        throw InputError{"a command is missing (see `" + name + " --help`)"};
    }
}

}  // namespace
}  // namespace unvex::cli

int main(int argc, char** argv) {
    unvex::cli::Shell shell{unvex::handle_signals()};
    return static_cast<int>(shell.run([&] { unvex::cli::run({argv, static_cast<std::size_t>(argc)}, shell); }));
}
