#include <unvex/verbs/slither_pictures.hpp>

#include <fmt/format.h>

#include <unvex/slither/formats/names.hpp>
#include <unvex/slither/formats/one_line.hpp>
#include <unvex/slither/picture.hpp>
#include <unvex/verbs/slither_text.hpp>

namespace unvex::verbs {
namespace {

using picture::Figure;
using picture::Sheet;
using slither::Entry;

picture::Link link_to(const slither::Puzzle& puzzle) {
    return {"Open in puzz.link", slither::url_of(puzzle)};
}

std::string caption_of(const Entry& entry, std::string_view finding) {
    return fmt::format("{}: {}", entry.name, finding);
}

void draw_unsolved(const slither::Puzzle& puzzle, const std::string& caption, Sheet& sheet) {
    sheet.add([&] { return Figure{slither::picture_of(puzzle, {}), caption, "", link_to(puzzle)}; });
}

void draw_loops(const Entry& entry, const commands::SolveAnswer& answer,
                std::span<const slither::Settlement::NewClue> extra, Sheet& sheet) {
    std::string note = answer.loops.size() > 1 ? "Two of them differ where one is dashed and the other dotted." : "";
    if (!extra.empty()) note += " The ringed clues would leave one solution.";
    sheet.add([&] {
        return Figure{slither::picture_of(entry.puzzle, answer.loops, extra), caption_of(entry, finding_of(answer)),
                      note};
    });
}

}  // namespace

void draw(const Entry& entry, const commands::CountAnswer& answer, Sheet& sheet) {
    draw_unsolved(entry.puzzle, caption_of(entry, finding_of(answer)), sheet);
}

void draw(const Entry& entry, const commands::SolveAnswer& answer, Sheet& sheet) {
    draw_loops(entry, answer, {}, sheet);
}

void draw(const Entry& entry, const commands::OneSolution& answer, Sheet& sheet) {
    sheet.add([&] {
        return Figure{slither::picture_of(entry.puzzle, {&answer.loop, 1}),
                      caption_of(entry, fmt::format("solution {}", answer.number))};
    });
}

void draw(const Entry& entry, const commands::GenerateAnswer& answer, Sheet& sheet) {
    sheet.title = "Slitherlink";
    sheet.note = "Draw one closed loop along the edges. A number says how many sides of its cell are on the loop.";
    draw_unsolved(entry.puzzle, entry.name, sheet);
    sheet.add_solution([&] { return Figure{slither::picture_of(entry.puzzle, {&answer.solution, 1}), entry.name}; });
}

void draw(const Entry& entry, const commands::RateAnswer& answer, Sheet& sheet) {
    if (answer.solved.loops.size() != 1) return draw(entry, answer.solved, sheet);
    return draw_unsolved(entry.puzzle, caption_of(entry, slither::difficulty_name(answer.rating.difficulty)), sheet);
}

void draw(const Entry& entry, const commands::MinimizeAnswer& answer, Sheet& sheet) {
    draw_unsolved(answer.puzzle, caption_of(entry, counted(answer.puzzle.clue_count(), "clue")), sheet);
}

void draw(const Entry& entry, const commands::AmbiguityAnswer& answer, Sheet& sheet) {
    draw_loops(entry, answer.solved, answer.settlement.clues, sheet);
    if (answer.shared.empty()) return;
    sheet.add([&] {
        Figure figure = slither::picture_of(entry.puzzle, answer.shared, {}, sheet.medium());
        figure.caption = "What all solutions share";
        return figure;
    });
}

void draw(const Entry& entry, const commands::VerifyAnswer& answer, Sheet& sheet) {
    sheet.add([&] {
        Figure figure = slither::picture_of(entry.puzzle, entry.marks, {}, sheet.medium());
        figure.caption = caption_of(entry, finding_of(answer));
        figure.note = fmt::format("{}", fmt::join(answer.faults, "; "));
        return figure;
    });
}

void draw(const Entry& entry, const commands::HintAnswer& answer, Sheet& sheet) {
    if (answer.hints.empty()) return draw(entry, answer.check, sheet);
    return sheet.add([&] {
        Figure figure = slither::picture_of(entry.puzzle, answer.marks, answer.hints, sheet.medium());
        figure.caption = caption_of(entry, counted(answer.hints.size(), "hint"));
        return figure;
    });
}

void draw(const Entry& entry, const commands::ConvertAnswer& /*answer*/, Sheet& sheet) {
    sheet.add([&] {
        Figure figure = slither::picture_of(entry.puzzle, entry.marks, {}, sheet.medium());
        figure.caption = entry.name;
        figure.link = link_to(entry.puzzle);
        return figure;
    });
}

}  // namespace unvex::verbs
