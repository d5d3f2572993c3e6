#include <csignal>
#include <span>
#include <string_view>
#include <vector>

#include <unvex/cli/arguments.hpp>
#include <unvex/cli/pc_hydra.hpp>
#include <unvex/core/sibling_program.hpp>
#include <unvex/core/signals.hpp>
#include <unvex/slither/p145/judge.hpp>

namespace unvex::cli {
namespace {

void run(std::span<char*> command_line, Shell& shell) {
    if (command_line.empty()) return run_arguments({}, shell);
    std::vector<std::string_view> words(command_line.begin() + 1, command_line.end());
    // Links of these names take the place of a judge's checker and of a contest's player.
    const std::filesystem::path called = std::filesystem::path{command_line[0]}.filename();
    if (called == "checker") words.insert(words.begin(), {"slither", "check145"});
    if (called == "play_icfp2015") words.insert(words.begin(), {"hex", "play"});
    // A program of its own, so that its libraries cost no other verb any time.
    if (!words.empty() && words[0] == "web") become_sibling_program("unvex-web", command_line.subspan(2));
    if (words.size() >= 2 && words[0] == "pc" && words[1] == "hydra") {
        return run_pc_hydra(std::span{words}.subspan(2), shell);
    }
    const bool is_checker = words.size() >= 2 && words[0] == "slither" && words[1] == "check145";
    try {
        return run_arguments(std::move(words), shell);
    } catch (const InputError& error) {
        if (!is_checker) throw;
        // To a judge, status 2 would blame the contestant.
        shell.say(std::string{"FAIL "} + error.what() + "\n");
        shell.status = static_cast<verbs::ExitStatus>(slither::p145::Verdict::Status::judge_failed);
    }
}

}  // namespace
}  // namespace unvex::cli

int main(int argc, char** argv) {
    // A closed pipe then ends a verb as any failed write does, which lets it keep its results.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    unvex::cli::Shell shell{unvex::handle_signals()};
    shell.attempt([&] { unvex::cli::run({argv, static_cast<std::size_t>(argc)}, shell); });
    return shell.console.has_lost_reader() ? 128 + SIGPIPE : static_cast<int>(shell.status);
}
