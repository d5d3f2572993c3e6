#include <unvex/verbs/pc_known_text.hpp>

#include <fmt/format.h>

#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/verbs/terminal.hpp>

namespace unvex::verbs {
namespace {

using commands::Extent;

// In colour, a cell keeps its letter.
std::string drawing_of(const pc::Grid& grid, int least_rows) {
    constexpr pc::PerPiece<int> backgrounds{45, 33, 208, 220, 40, 170, 196};
    constexpr int grey = 245;
    std::string text;
    for (const std::string& row : grid.drawing(least_rows)) {
        text += "  ";
        for (const char cell : row) {
            if (output_style() != OutputStyle::colour) {
                text += cell;
            } else if (cell == pc::empty_cell) {
                text += ". ";
            } else {
                const bool is_grey = cell == pc::grey_cell;
                text += fmt::format("\x1b[30;48;5;{}m{} \x1b[0m",
                                    is_grey ? grey : backgrounds[pc::piece_letters.find(cell)], cell);
            }
        }
        text += '\n';
    }
    return text;
}

std::string solutions_text(const commands::Gallery& gallery, const Extent& extent) {
    std::string text;
    const std::vector<std::string> fumens = gallery.fumens(extent.glued);
    for (std::size_t index = 0; index < fumens.size(); ++index) {
        const pc::KnownSolution& solution = gallery.solutions[index];
        const pc::Page page = gallery.build_of(solution).unglued();
        text += fmt::format("\n{}, {}\n{}  {}\n", share_text(solution.covered.size(), gallery.queues.all.size()),
                            order_text(page, solution), drawing_of(page.grid, gallery.lines), fumens[index]);
    }
    return text;
}

std::string success_text(const commands::Gallery& gallery) {
    return verbs::success_text(gallery.won.size(), gallery.queues.all.size());
}

}  // namespace

// Rounded, but only a certain success reads 100%.
std::string share_text(std::size_t wins, std::size_t total) {
    const std::size_t hundredths =
        total == 0 ? 0 : std::min<std::size_t>((wins * 20'000 / total + 1) / 2, wins == total ? 10'000 : 9'999);
    return fmt::format("{}.{:02}% ({}/{})", hundredths / 100, hundredths % 100, wins, total);
}

std::string success_text(std::size_t wins, std::size_t total) {
    return fmt::format("success = {}, proved\n", share_text(wins, total));
}

std::string order_text(const pc::Page& unglued, const pc::KnownSolution& solution) {
    return fmt::format("as {} with {}", unglued.comment, counted(solution.soft_drops, "soft drop"));
}

std::string text_of(const commands::PercentAnswer& answer, const Extent& extent) {
    const std::size_t failures = answer.queues.all.size() - answer.won.size();
    std::string text = success_text(answer.won.size(), answer.queues.all.size());
    for (const auto& [pieces, wins, total] : answer.by_first_pieces(extent.first_pieces)) {
        text += fmt::format("{:{}}{} {}\n", "", 2 * pieces.size(), pieces, share_text(wins, total));
    }
    const std::vector<std::string> failing = answer.failing(extent.failing);
    if (failing.empty()) return text;
    text += failing.size() < failures ? fmt::format("failing, {} of {}:", failing.size(), failures) : "failing:";
    for (std::size_t index = 0; index < failing.size(); ++index) {
        text += (index % 10 == 0 ? "\n  " : " ") + failing[index];
    }
    return text + "\n";
}

std::string heading_of(const commands::PathAnswer& answer) {
    return success_text(answer.gallery) +
           fmt::format("{}, {} of them within no other\n", counted(answer.unique, "solution"), answer.minimal);
}

std::string heading_of(const commands::MinimalsAnswer& answer) {
    const std::string verdict = answer.is_proved()
                                    ? fmt::format("proved the fewest{}", answer.is_easiest ? " and the easiest" : "")
                                    : fmt::format("best-found: at least {} are needed", answer.lower_bound);
    return success_text(answer.gallery) +
           fmt::format("{} of {}, {}\n", answer.gallery.solutions.size(), counted(answer.unique, "solution"), verdict);
}

std::string heading_of(const commands::Gallery& gallery) {
    return success_text(gallery) + counted(gallery.solutions.size(), "way") + " to build it\n";
}

std::string text_of(const commands::PathAnswer& answer, const Extent& extent) {
    return heading_of(answer) + solutions_text(answer.gallery, extent);
}

std::string text_of(const commands::MinimalsAnswer& answer, const Extent& extent) {
    return heading_of(answer) + pc::link_to(answer.gallery.fumen_of_all()) + "\n" +
           solutions_text(answer.gallery, extent);
}

std::string text_of(const commands::Gallery& gallery, const Extent& extent) {
    return heading_of(gallery) + solutions_text(gallery, extent);
}

std::string text_of(const commands::SavesAnswer& answer, const Extent& /*extent*/) {
    std::string text = success_text(answer.wins, answer.total);
    for (const auto& [wish, wins, as_best] : answer.chances) {
        text += fmt::format("{}: {}, or {} of the clears{}\n", printable(wish), share_text(wins, answer.total),
                            share_text(wins, answer.wins),
                            as_best == wins ? "" : "; the best wish for " + share_text(as_best, answer.total));
    }
    if (!answer.chances.empty()) return text;
    std::vector<std::pair<std::string, std::size_t>> saves(answer.saves.begin(), answer.saves.end());
    std::ranges::stable_sort(saves, std::greater{}, [](const auto& entry) { return entry.second; });
    for (const auto& [save, wins] : saves) {
        text += fmt::format("{}: {}\n", save.empty() ? "nothing" : save, share_text(wins, answer.total));
    }
    return text;
}

std::string text_of(const commands::CoverAnswer& answer, const Extent& /*extent*/) {
    const std::size_t total = answer.queues.all.size();
    std::string text;
    for (std::size_t index = 0; index < answer.fumens.size(); ++index) {
        text += fmt::format("{}: {}\n", share_text(answer.covered[index].size(), total), answer.fumens[index]);
    }
    return text + fmt::format("OR  = {}, proved\nAND = {}, proved\n", share_text(answer.any, total),
                              share_text(answer.all, total));
}

std::string text_of(const commands::Converted& converted, const Extent& /*extent*/) {
    if (!converted.lines.empty()) return fmt::format("{}\n", fmt::join(converted.lines, "\n"));
    std::string text;
    for (std::size_t number = 1; const pc::Page& page : converted.pages) {
        const std::string comment = page.comment.empty() ? "" : " " + printable(page.comment);
        if (converted.pages.size() > 1) {
            text += fmt::format("# page {}{}{}\n", number++, comment.empty() ? "" : ":", comment);
        }
        if (converted.pages.size() == 1 && !comment.empty()) text += "#" + comment + "\n";
        text += drawing_of(page.with_piece(), 1);
    }
    return text;
}

}  // namespace unvex::verbs
