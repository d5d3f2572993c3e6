#include <unvex/verbs/hex_replay.hpp>

#include <fmt/core.h>

#include <unvex/verbs/hex_text.hpp>

namespace unvex::verbs {

bool show_replay(const hex::Problem& problem, const hex::Solution& solution, const hex::Phrases& phrases,
                 const ReplayOptions& options, Caller& caller) {
    const OutputStyle style = options.as_log ? OutputStyle::plain : output_style();
    const auto show = [&](const std::string& text) { options.as_log ? caller.desk().say(text) : caller.print(text); };
    const Budget budget = caller.budget();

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
            goes_on = style == OutputStyle::plain || caller.desk().user_goes_on();
        }
        if (locks) letters.clear();
    };
    const hex::Verdict verdict =
        hex::Judge{problem, hex::PhraseCounter{phrases}}.replay(solution.seed, solution.commands, watch);
    if (!options.as_log && options.first_unit > verdict.locks + 1) {
        caller.message(fmt::format("the game has only {} units", verdict.locks));
    }
    show(text_of(commands::ScoredGame{&solution, verdict}) + "\n");
    return goes_on;
}

}  // namespace unvex::verbs
