#include <unvex/verbs/hex_pictures.hpp>

#include <fmt/core.h>

#include <unvex/hex/picture.hpp>
#include <unvex/verbs/hex_text.hpp>

namespace unvex::verbs {

void draw_problem(const hex::Problem& problem, Caller& caller) {
    caller.draw([&] {
        return picture::Figure{
            hex::picture_of(problem), fmt::format("problem {}", problem.id),
            fmt::format("{} by {}, with {} units a game", problem.width, problem.height, problem.source_length)};
    });
    for (std::size_t index = 0; index < problem.units.size(); ++index) {
        caller.draw(
            [&] { return picture::Figure{hex::picture_of(problem.units[index]), "", fmt::format("unit {}", index)}; });
    }
}

void draw_game(const hex::Problem& problem, const commands::ScoredGame& game, const hex::Phrases& phrases,
               const Budget& budget, Caller& caller) {
    if (!caller.sheet) return;
    std::optional<picture::Drawing> curve;
    caller.draw([&] {
        hex::GamePicture drawn = hex::picture_of(problem, *game.solution, game.verdict, phrases, budget);
        drawn.board.caption = "problem " + text_of(game);
        drawn.board.note = game.solution->tag.value_or("");
        curve = std::move(drawn.score_curve);
        return std::move(drawn.board);
    });
    if (curve && caller.sheet->medium() == picture::Medium::still) caller.draw([&] { return picture::Figure{*curve}; });
}

}  // namespace unvex::verbs
