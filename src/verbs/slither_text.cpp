#include <unvex/verbs/slither_text.hpp>

#include <fmt/format.h>

#include <unvex/slither/formats/blocks.hpp>
#include <unvex/slither/formats/names.hpp>
#include <unvex/slither/formats/one_line.hpp>
#include <unvex/verbs/terminal.hpp>

namespace unvex::verbs {
namespace {

using commands::VerifyAnswer;
using slither::Mark;

std::string drawn(const slither::Puzzle& puzzle, const slither::Marks& marks) {
    const OutputStyle style = output_style();
    return style == OutputStyle::plain ? slither::drawing_of(puzzle, marks)
                                       : slither::terminal_drawing_of(puzzle, marks, style == OutputStyle::colour);
}

std::string text_of(const slither::Hint& hint, slither::Size size) {
    std::vector<std::string> parts;
    for (const Mark mark : {Mark::line, Mark::cross}) {
        std::vector<std::string> edges;
        for (const auto& found : hint.marks) {
            if (found.mark == mark) edges.push_back(slither::edge_name(size, found.edge));
        }
        if (!edges.empty()) {
            parts.push_back(fmt::format("{} {}", mark == Mark::line ? "draw" : "cross out", fmt::join(edges, ", ")));
        }
    }
    return fmt::format("{}: {}\n  because {}\n", slither::difficulty_name(hint.level), fmt::join(parts, "; "),
                       hint.reason);
}

}  // namespace

std::string_view finding_of(const commands::SolveAnswer& answer) {
    constexpr std::array<std::string_view, 3> findings{"no solution, proved", "one solution, proved",
                                                       "several solutions, proved"};
    return findings.at(answer.loops.size());
}

std::string finding_of(const commands::CountAnswer& answer) {
    return fmt::format("{}{} {}, proved", answer.reached_cap ? "at least " : "", answer.count,
                       answer.count == "1" ? "solution" : "solutions");
}

std::string_view finding_of(const VerifyAnswer& answer) {
    return answer.verdict == VerifyAnswer::Verdict::unfinished ? "unfinished, and right so far" : verdict_of(answer);
}

std::string SlitherText::title(std::string_view finding) const {
    return fmt::format("{}: {}\n", entry_.name, finding);
}

std::string SlitherText::drawing(const slither::Loop& loop) const {
    return drawn(entry_.puzzle, slither::outline_of(loop, entry_.puzzle.size));
}

std::string SlitherText::heading(slither::Format format) const {
    const std::string text = position_ == 0 ? "" : slither::heading_of(entry_, format);
    return position_ == 1 && text.starts_with('\n') ? text.substr(1) : text;
}

std::string SlitherText::of(const commands::CountAnswer& answer) const {
    return title(finding_of(answer));
}

std::string SlitherText::of(const commands::SolveAnswer& answer) const {
    std::string text = (position_ > 1 ? "\n" : "") + title(finding_of(answer));
    if (!answer.loops.empty()) text += drawing(answer.loops[0]);
    if (answer.loops.size() > 1) text += "Another:\n" + drawing(answer.loops[1]);
    return text;
}

std::string SlitherText::of(const commands::OneSolution& answer) const {
    return (position_ > 1 || answer.number > 1 ? "\n" : "") + title(fmt::format("solution {}", answer.number)) +
           drawing(answer.loop);
}

std::string SlitherText::of(const commands::RateAnswer& answer) const {
    if (answer.solved.loops.size() != 1) return title(finding_of(answer.solved));
    const slither::Rating& rating = answer.rating;
    std::vector<std::string> parts;
    unsigned open = entry_.puzzle.size.edges();
    for (const slither::Difficulty level : slither::all_difficulties) {
        const unsigned edges = rating.edges[static_cast<std::size_t>(level)];
        if (edges > 0) parts.push_back(fmt::format("{} {}", edges, slither::difficulty_name(level)));
        open -= edges;
    }
    if (open > 0) parts.push_back(fmt::format("{} by search", open));
    const std::string trials = rating.failed_trials > 0 ? "; " + counted(rating.failed_trials, "trial") : "";
    return title(
        fmt::format("{} (edges: {}{})", slither::difficulty_name(rating.difficulty), fmt::join(parts, ", "), trials));
}

std::string SlitherText::of(const commands::AmbiguityAnswer& answer) const {
    std::string text = of(answer.solved);
    if (answer.shared.empty()) return text;
    text += "All solutions share:\n" + drawn(entry_.puzzle, answer.shared);
    std::vector<std::string> clues;
    clues.reserve(answer.settlement.clues.size());
    for (const auto& [cell, clue] : answer.settlement.clues) {
        clues.push_back(fmt::format("{} at {}", clue, slither::cell_name(entry_.puzzle.size, cell)));
    }
    if (clues.empty()) return text + "No clues were found that tell the solutions apart.\n";
    return text + fmt::format("One solution is left by adding: {}\n", fmt::join(clues, ", "));
}

std::string SlitherText::of(const VerifyAnswer& answer) const {
    std::string text = title(finding_of(answer));
    for (const std::string& fault : answer.faults) text += "  " + fault + "\n";
    return text;
}

std::string SlitherText::of(const commands::HintAnswer& answer) const {
    if (answer.check.verdict != VerifyAnswer::Verdict::unfinished) return of(answer.check);
    if (answer.hints.empty()) return title("no hint, since every open edge differs between solutions");
    std::string text = position_ == 0 ? "" : title("hints");
    for (const slither::Hint& hint : answer.hints) text += text_of(hint, entry_.puzzle.size);
    return text + drawn(entry_.puzzle, answer.marks);
}

std::string SlitherText::of(const slither::Puzzle& puzzle, std::optional<slither::Format> format) const {
    const slither::Entry made{.name = entry_.name, .puzzle = puzzle};
    if (format || output_style() == OutputStyle::plain) {
        return heading(format.value_or(slither::Format::list)) +
               slither::written(made, format.value_or(slither::Format::list));
    }
    return (position_ > 1 ? "\n" : "") + title(counted(puzzle.clue_count(), "clue")) + drawn(puzzle, {}) +
           slither::url_of(puzzle) + "\n";
}

}  // namespace unvex::verbs
