#include <unvex/cli/pc_hydra.hpp>

#include <algorithm>
#include <iostream>
#include <sstream>

#include <fmt/core.h>

#include <unvex/commands/pc_hydra.hpp>

namespace unvex::cli {
namespace {

constexpr std::string_view help =
    R"(Hydra's dialogue: reads `QUEUE BAG` queries from standard input, and replies on standard error.
Usage: unvex pc hydra [FLAGS]

Flags, each an argument of its own. -f, -m and -s also work as commands in the dialogue.
  -b       Say only whether the perfect clear is certain. Not with -d or -w
  -d       Write the decision tree to tree_data.js. Not with -t
  -f HASH  The field to start from (default 0, the empty field)
  -m N     Threads (default: all)
  -o       Also print each result on standard output
  -s N     Pieces in sight, counting the held one: 2 to 11 (default 7)
  -t       Count the two-line clear as a success
  -v       Print the version of Hydra that this stands in for
  -w       Minimise the cost of the saved piece, with weights.txt

Example:
  echo OTJLISO 1 | unvex pc hydra -o
)";

bool has(std::span<const std::string_view> arguments, std::string_view flag) {
    return std::ranges::find(arguments, flag) != arguments.end();
}

// Of a repeated flag the first counts, and a last one without its value is ignored, like any unknown argument.
commands::HydraRequest request_of(std::span<const std::string_view> arguments, Shell& shell) {
    using commands::HydraSettings;
    commands::HydraRequest request{.settings = {},
                                   .boolean = has(arguments, "-b"),
                                   .decision = has(arguments, "-d"),
                                   .echo = has(arguments, "-o"),
                                   .two_line = has(arguments, "-t"),
                                   .weighted = has(arguments, "-w"),
                                   .weights = [&shell] { return shell.read({"weights.txt"}); }};
    for (const auto& [flag, read] : {std::pair{"-f", &HydraSettings::read_field},
                                     {"-m", &HydraSettings::read_threads},
                                     {"-s", &HydraSettings::read_see}}) {
        const auto found = std::ranges::find(arguments, flag);
        if (arguments.end() - found < 2) continue;
        std::istringstream value{std::string{found[1]}};
        (request.settings.*read)(value);
    }
    request.check_modes();
    return request;
}

}  // namespace

void run_pc_hydra(std::span<const std::string_view> arguments, Shell& shell) {
    Console& console = shell.console;
    if (has(arguments, "--help")) return console.print(help);
    try {
        const commands::HydraRequest request = request_of(arguments, shell);
        if (has(arguments, "-v")) return console.say(fmt::format("{}\n", commands::hydra_version));
        commands::Context context = shell.context(verbs::Folder::cache);
        // Scripts read Hydra's standard error, so it gets nothing of ours.
        if (!console.is_terminal()) context.notify = [](std::string_view) {};
        // Each query replaces the file, and the disk can take longer than the query.
        const auto save_tree = [&](std::string_view text) {
            shell.write("tree_data.js", AtomicFile::Durability::scratch, [&](const ByteSink& sink) { sink(text); });
        };
        commands::pc_hydra(request,
                           {.input = std::cin,
                            .dialogue = [&](std::string_view text) { console.say(text); },
                            .results = [&](std::string_view text) { console.print(text); },
                            .tree = save_tree},
                           context);
    } catch (const std::exception& error) {
        if (shell.was_stopped()) throw;
        // Hydra ends with status 1, whatever the error.
        console.say(fmt::format("{}\n", error.what()));
        shell.status = verbs::ExitStatus::check_failed;
    }
}

}  // namespace unvex::cli
