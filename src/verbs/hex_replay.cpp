#include <unvex/cli/hex_replay.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <unvex/cli/hex_text.hpp>
#include <unvex/core/text.hpp>

namespace unvex::cli {
namespace {

bool user_goes_on(Shell& shell) {
    shell.console.say("Enter for the next, q to quit: ");
    std::string answer;
    const bool has_answered = read_some(STDIN_FILENO, "standard input", answer);
    return has_answered && !upper_case(answer).starts_with('Q');
}

}  // namespace

bool show_replay(const hex::Problem& problem, const hex::Solution& solution, const hex::Phrases& phrases,
                 const ReplayOptions& options, Shell& shell) {
    const OutputStyle style = options.as_log ? OutputStyle::plain : output_style();
    const bool waits = style != OutputStyle::plain && isatty(STDIN_FILENO) != 0;
    const auto show = [&](const std::string& text) {
        options.as_log ? shell.console.say(text) : shell.console.print(text);
    };
    const Budget budget = shell.context(Folder::none).budget;

    bool goes_on = true;
    std::string letters;
    const auto watch = [&](const hex::Game& game, std::size_t place, hex::Command command) {
        letters += solution.commands[place];
        const bool locks = game.would_lock(command);
        const std::size_t unit = game.locks() + 1;
        if (goes_on && (locks || options.each_command) && unit >= options.first_unit && unit <= options.last_unit) {
            budget.check();
            show(fmt::format("unit {}, move score {}: \"{}\"{}\n{}\n", unit, game.move_score(), letters,
                             locks ? " locks it here" : "", drawing_of(game, style)));
            goes_on = !waits || user_goes_on(shell);
        }
        if (locks) letters.clear();
    };
    const hex::Verdict verdict =
        hex::Judge{problem, hex::PhraseCounter{phrases}}.replay(solution.seed, solution.commands, watch);
    if (!options.as_log && options.first_unit > verdict.locks + 1) {
        shell.console.message(fmt::format("the game has only {} units", verdict.locks));
    }
    show(text_of(commands::ScoredGame{&solution, verdict}) + "\n");
    return goes_on;
}

}  // namespace unvex::cli
