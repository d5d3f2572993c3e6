#include <unvex/verbs/hex_text.hpp>

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace unvex::verbs {
namespace {

using hex::Cell;

// A pivot further than this from its unit is only named.
constexpr int furthest_drawn_pivot = 20;

std::string symbol_of(bool is_full, bool is_member, bool is_pivot, OutputStyle style) {
    std::string plain{
        std::string_view{".#O"
                         "+*@"}[(is_pivot ? 3U : 0U) + (is_member ? 2U : unsigned{is_full})]};
    if (style != OutputStyle::colour || (is_full && !is_pivot)) return plain;
    return (is_member || is_pivot ? "\x1b[1;33m" : "\x1b[2m") + plain + "\x1b[0m";
}

template <typename IsFull>
std::string drawing_of(Cell first, Cell last, const IsFull& is_full, const std::optional<hex::Unit>& unit,
                       OutputStyle style) {
    const std::set<Cell> members = unit ? std::set(unit->members.begin(), unit->members.end()) : std::set<Cell>{};
    std::string text;
    for (int y = first.y; y <= last.y; ++y) {
        text += (y & 1) == 0 ? "" : " ";
        for (Cell cell{first.x, y}; cell.x <= last.x; ++cell.x) {
            text += symbol_of(is_full(cell), members.contains(cell), unit && unit->pivot == cell, style);
            text += cell.x == last.x ? '\n' : ' ';
        }
    }
    return text;
}

std::string drawing_of(const hex::Unit& unit, const hex::Problem& problem, OutputStyle style) {
    const auto [left, right] = std::ranges::minmax(unit.members, {}, &Cell::x);
    const auto [top, bottom] = std::ranges::minmax(unit.members, {}, &Cell::y);
    if (right.x - left.x >= problem.width || bottom.y - top.y >= problem.height) return "larger than the board\n";
    const Cell nearest{std::clamp(unit.pivot.x, left.x, right.x), std::clamp(unit.pivot.y, top.y, bottom.y)};
    const bool is_far =
        std::max(std::abs(nearest.x - unit.pivot.x), std::abs(nearest.y - unit.pivot.y)) > furthest_drawn_pivot;
    const Cell also = is_far ? nearest : unit.pivot;
    return drawing_of(
        {std::min(left.x, also.x), std::min(top.y, also.y)}, {std::max(right.x, also.x), std::max(bottom.y, also.y)},
        [](Cell) { return false; }, unit, style);
}

// A stored command holds whatever a user typed.
constexpr std::string_view layout = "\n\t";

std::string build_of(const storage::Run& run) {
    return run.commit.empty() ? run.version : run.commit.substr(0, 8) + (run.changes.empty() ? "" : "+");
}

}  // namespace

std::string text_of(const commands::ScoredGame& game) {
    const hex::Verdict& verdict = game.verdict;
    return fmt::format("{} seed {}: {} ({})", game.solution->problem, game.solution->seed, verdict.score,
                       verdict.fault ? verdict.fault->cause : hex::name_of(verdict.ending));
}

std::string drawing_of(const hex::Problem& problem, OutputStyle style) {
    std::string text = fmt::format("problem {}: {} wide, {} high, {} units a game\nseeds: {}\n", problem.id,
                                   problem.width, problem.height, problem.source_length, fmt::join(problem.seeds, " "));
    const std::set filled(problem.filled.begin(), problem.filled.end());
    text += drawing_of(
        {0, 0}, {problem.width - 1, problem.height - 1}, [&](Cell cell) { return filled.contains(cell); }, std::nullopt,
        style);
    for (std::size_t index = 0; index < problem.units.size(); ++index) {
        const hex::Unit& unit = problem.units[index];
        text += fmt::format("\nunit {}: pivot ({}, {}), period {}\n{}", index, unit.pivot.x, unit.pivot.y,
                            hex::shape_of(unit, problem.width).period(), drawing_of(unit, problem, style));
    }
    return text;
}

std::string drawing_of(const hex::Game& game, OutputStyle style) {
    return drawing_of(
        {0, 0}, {game.problem().width - 1, game.problem().height - 1}, [&](Cell cell) { return game.is_full(cell); },
        game.is_over() ? std::nullopt : std::optional{game.unit()}, style);
}

std::string text_of(std::span<const storage::Run> runs) {
    std::string text = " run  ended                 build      problems  total score  command\n";
    for (const storage::Run& run : runs) {
        std::int64_t total = 0;
        for (const storage::RunProblem& problem : run.problems) total += problem.score;
        text += fmt::format("{:4}  {}  {:9}  {:8}  {:11}  {}\n", run.id, run.ended_at, build_of(run),
                            run.problems.size(), total, run.command);
    }
    return printable(text, layout);
}

std::string text_of(const storage::Run& run) {
    std::string text =
        fmt::format("run {}: ended {} after {:.1f} s\ncommand: {}\nsettings: {}\nseed: {}\nversion: {}\ncommit: {}\n",
                    run.id, run.ended_at, run.seconds, run.command, run.settings, run.seed, run.version,
                    run.commit.empty() ? "unknown" : run.commit);
    for (const storage::RunProblem& problem : run.problems) {
        text += fmt::format("problem {}: {}, best-found\n", problem.name, problem.score);
    }
    return printable(text + (run.changes.empty() ? "" : "uncommitted changes:\n" + run.changes), layout);
}

std::string text_of(const commands::RunComparison& comparison) {
    const auto shown = [](std::optional<std::int64_t> score) { return score ? std::to_string(*score) : "-"; };
    std::string text = "problem      before       after  change\n";
    for (const auto& [problem, before, after] : comparison.scores) {
        text += fmt::format("{:>7}  {:>10}  {:>10}{}\n", problem, shown(before), shown(after),
                            before && after ? fmt::format("  {:+}", *after - *before) : "");
    }
    for (const auto& [what, before, after] : comparison.changes) {
        text += fmt::format("\n{}\n  before: {}\n  after:  {}\n", what, before, after);
    }
    for (const auto& [file, before, after] : comparison.patches) {
        text += fmt::format("\nuncommitted in {0}, before:\n{1}uncommitted in {0}, after:\n{2}", file,
                            before.empty() ? "nothing\n" : before, after.empty() ? "nothing\n" : after);
    }
    return printable(text, layout);
}

}  // namespace unvex::verbs
