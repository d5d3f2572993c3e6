#include <unvex/verbs/pc_pictures.hpp>

#include <fmt/core.h>

#include <unvex/pc/formats/fumen.hpp>
#include <unvex/pc/picture.hpp>
#include <unvex/picture/chart.hpp>
#include <unvex/verbs/pc_known_text.hpp>
#include <unvex/verbs/pc_text.hpp>

namespace unvex::verbs {
namespace {

using commands::Extent;
using picture::Figure;
using picture::Sheet;

constexpr std::size_t most_bars = 400;

picture::Link fumen_link(std::string_view fumen, std::string_view text = "fumen") {
    return {text, pc::link_to(fumen)};
}

// The lines of a heading, as one.
std::string joined(std::string lines) {
    lines.pop_back();
    for (std::size_t end = lines.find('\n'); end != std::string::npos; end = lines.find('\n')) {
        lines.replace(end, 1, "; ");
    }
    return lines;
}

void draw_solutions(const commands::Gallery& gallery, const Extent& extent, Sheet& sheet) {
    for (const pc::KnownSolution& solution : gallery.solutions) {
        sheet.add([&] {
            const pc::Page page = gallery.build_of(solution).unglued();
            return Figure{pc::picture_of(page.grid, gallery.lines),
                          share_text(solution.covered.size(), gallery.queues.all.size()), order_text(page, solution),
                          fumen_link(gallery.fumen_of(solution, extent.glued))};
        });
    }
}

void add_bar(std::vector<picture::Bar>& bars, std::string label, std::size_t wins, std::size_t total) {
    const double share = total == 0 ? 0 : static_cast<double>(wins) / static_cast<double>(total);
    bars.push_back({std::move(label), share, share_text(wins, total)});
}

void draw_bars(std::span<const picture::Bar> bars, const std::string& caption, Sheet& sheet) {
    const std::string note = bars.size() > most_bars ? fmt::format("The first {} of {}", most_bars, bars.size()) : "";
    sheet.add(
        [&] { return Figure{picture::bars(bars.first(std::min(bars.size(), most_bars)), caption), caption, note}; });
}

}  // namespace

void draw(const commands::ChanceAnswer& answer, Sheet& sheet) {
    const pc::Grid field{answer.query.field.hash()};
    const auto draw_move = [&](const pc::FirstMove& first, const std::string& caption) {
        sheet.add([&] {
            const pc::Placement placing{first.move.piece, pc::cells_at(first.cells)};
            return Figure{pc::picture_of(field, pc::Field::height, placing), caption, move_text(first, answer)};
        });
    };
    const std::vector<pc::FirstMove> moves = best_first(answer);
    if (!moves.empty() && sheet.empty() && answer.line == 0) {
        sheet.title = headline_of(answer);
    } else if (const auto& best = answer.solution.best_move) {
        draw_move(*best, headline_of(answer));
    } else {
        sheet.add([&] { return Figure{pc::picture_of(field, pc::Field::height), headline_of(answer)}; });
    }
    for (const pc::FirstMove& first : moves) draw_move(first, chance_text(first.wins, first.cost, answer));
}

void draw(const commands::PercentAnswer& answer, const Extent& extent, Sheet& sheet) {
    sheet.title = joined(success_text(answer.won.size(), answer.queues.all.size()));
    std::vector<picture::Bar> bars;
    for (const auto& [pieces, wins, total] : answer.by_first_pieces(extent.first_pieces)) {
        add_bar(bars, pieces, wins, total);
    }
    draw_bars(bars, "By the first pieces", sheet);
}

void draw(const commands::PathAnswer& answer, const Extent& extent, Sheet& sheet) {
    sheet.title = joined(heading_of(answer));
    draw_solutions(answer.gallery, extent, sheet);
}

void draw(const commands::MinimalsAnswer& answer, const Extent& extent, Sheet& sheet) {
    sheet.title = joined(heading_of(answer));
    if (!answer.gallery.solutions.empty()) {
        sheet.link = fumen_link(answer.gallery.fumen_of_all(), "Open them all as one fumen");
    }
    draw_solutions(answer.gallery, extent, sheet);
}

void draw(const commands::Gallery& gallery, const Extent& extent, Sheet& sheet) {
    sheet.title = joined(heading_of(gallery));
    draw_solutions(gallery, extent, sheet);
}

void draw(const commands::SavesAnswer& answer, const Extent& /*extent*/, Sheet& sheet) {
    sheet.title = joined(success_text(answer.wins, answer.total));
    std::vector<picture::Bar> bars;
    for (const auto& [wish, wins, as_best] : answer.chances) add_bar(bars, wish, wins, answer.total);
    if (!bars.empty()) return draw_bars(bars, "The chance of each wish", sheet);
    for (const auto& [save, wins] : answer.saves) add_bar(bars, save.empty() ? "nothing" : save, wins, answer.total);
    std::ranges::stable_sort(bars, std::greater{}, &picture::Bar::share);
    return draw_bars(bars, "The chance of each save", sheet);
}

void draw(const commands::CoverAnswer& answer, const Extent& /*extent*/, Sheet& sheet) {
    const std::size_t total = answer.queues.all.size();
    sheet.title = fmt::format("any: {}; all: {}, proved", share_text(answer.any, total), share_text(answer.all, total));
    for (std::size_t index = 0; index < answer.fumens.size(); ++index) {
        sheet.add([&] {
            const pc::Page page = pc::build_of(pc::read_fumen(answer.fumens[index])).unglued();
            return Figure{pc::picture_of(page.grid, pc::Field::height), share_text(answer.covered[index].size(), total),
                          "", fumen_link(answer.fumens[index])};
        });
    }
}

void draw(const commands::Converted& converted, const Extent& extent, Sheet& sheet) {
    for (const pc::Page& page : converted.pages) {
        sheet.add([&] {
            std::optional<pc::Placement> placing;
            if (page.piece) placing = {page.piece->piece, page.piece->cells()};
            return Figure{pc::picture_of(page.grid, extent.rows, placing), page.comment, "",
                          fumen_link(pc::fumen_of({&page, 1}))};
        });
    }
}

}  // namespace unvex::verbs
