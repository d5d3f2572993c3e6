#include <memory>
#include <system_error>

#include <fmt/core.h>

#include <unvex/cli/verbs.hpp>
#include <unvex/commands/slither_json.hpp>

namespace unvex::cli {
namespace {

namespace p145 = slither::p145;

// The contents are empty if they are not wanted, or too long to be right.
p145::File file_named(const std::string& name, bool wanted, const Shell& shell) {
    p145::File file{name, std::nullopt};
    try {
        static_cast<void>(shell.open(name));
        file.contents.emplace();
        if (wanted) file.contents = shell.read(name).text;
    } catch (const InputError&) {
        return file;
    } catch (const std::system_error&) {
        return {name, std::nullopt};
    }
    return file;
}

void add_check(CLI::App& family, Shell& shell) {
    struct Arguments {
        std::array<std::string, 3> files;
        std::optional<p145::Scoring> scoring;
    };
    const auto arguments = std::make_shared<Arguments>();
    const auto run = [arguments, &shell] {
        const auto& [input, output, answer] = arguments->files;
        const p145::Verdict verdict = p145::judge(
            file_named(input, true, shell), file_named(output, true, shell), file_named(answer, false, shell),
            arguments->scoring.value_or(p145::Scoring::linear), shell.context(Folder::none).budget);
        shell.console.say(verdict.line + "\n");
        if (shell.options.json) shell.console.print(commands::json_of(verdict) + "\n");
        shell.status = static_cast<ExitStatus>(verdict.status);
    };
    CLI::App& verb =
        add_verb(family, "check145", "The checker of Frontier-CS problem 145. It exits with 7 when it gives points",
                 "echo 0 > in; unvex slither design145 --mode 0 --moves 5000 > out; unvex slither check145 in out in",
                 shell, run);
    verb.add_option("IN", arguments->files[0], "The input, with the mode")->required();
    verb.add_option("OUT", arguments->files[1], "The contestant's output")->required();
    verb.add_option("ANS", arguments->files[2], "The judge's answer, which only has to exist")->required();
    add_choice(verb, "--scoring", arguments->scoring, std::array<std::string_view, 2>{"default", "log"},
               "The formula for a unique solution");
}

void add_design(CLI::App& family, Shell& shell) {
    struct Arguments {
        std::optional<p145::Mode> mode;
        std::optional<std::uint64_t> moves;
        std::optional<std::uint64_t> seed;
    };
    const auto arguments = std::make_shared<Arguments>();
    const auto run = [arguments, &shell] {
        const p145::DesignOptions options{.mode = arguments->mode.value_or(p145::Mode::with_zeros),
                                          .seed = seed_or_random(arguments->seed),
                                          .moves = arguments->moves};
        const commands::DesignAnswer answer = commands::slither_design145(options, shell.context(Folder::none));
        shell.console.print(shell.options.json ? commands::json_of(answer) + "\n" : p145::output_of(answer.board));
        shell.console.message(fmt::format("{} ones and one solution, score {:.2f}, best-found with seed {}",
                                          answer.verdict.ones, answer.verdict.score, options.seed));
        if (shell.was_stopped()) shell.status = ExitStatus::interrupted;
    };
    CLI::App& verb =
        add_verb(family, "design145", "A board for problem 145: the best that it finds in --time (default 10)",
                 "unvex slither design145 --mode 1 --time 2", shell, run);
    add_choice(verb, "--mode", arguments->mode, std::array<std::string_view, 2>{"0", "1"}, "Mode 1 allows no zeros")
        .required();
    add_number(verb, "--moves", arguments->moves, std::uint64_t{1} << 50,
               "Stop after this many moves on each thread, which repeats exactly");
    add_seed(verb, arguments->seed, "new each time");
}

}  // namespace

void add_p145_verbs(CLI::App& family, Shell& shell) {
    add_check(family, shell);
    add_design(family, shell);
}

}  // namespace unvex::cli
