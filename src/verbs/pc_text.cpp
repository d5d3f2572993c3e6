#include <unvex/verbs/pc_text.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <unvex/pc/formats/notation.hpp>

namespace unvex::verbs {

using commands::ChanceAnswer;

// Rounded down, so that only a certain clear reads 100%.
std::string chance_text(std::uint32_t wins, pc::Cost cost, const ChanceAnswer& answer) {
    const std::uint64_t total = answer.query.sequences();
    const std::uint64_t hundredths = std::uint64_t{wins} * 10000 / total;
    return fmt::format("{}/{} ({}.{:02}%){}", wins, total, hundredths / 100, hundredths % 100,
                       answer.weighted ? fmt::format(" at cost {}", cost) : "");
}

std::string move_text(const pc::FirstMove& first, const ChanceAnswer& answer) {
    const bool holds = first.move.piece != answer.query.queue[1];
    return fmt::format("{}place {}, to field {}", holds ? "hold, then " : "", pc::letter_of(first.move.piece),
                       first.move.field.hash());
}

std::string headline_of(const ChanceAnswer& answer) {
    return fmt::format("{} with bag {}: {}, proved", pc::letters_of(answer.query.queue),
                       pc::letters_of(answer.query.bag), chance_text(answer.wins(), answer.solution.cost, answer));
}

std::vector<pc::FirstMove> best_first(const ChanceAnswer& answer) {
    std::vector<pc::FirstMove> moves = answer.solution.first_moves.value_or(std::vector<pc::FirstMove>{});
    std::ranges::stable_sort(moves, {}, &pc::FirstMove::cost);
    return moves;
}

namespace {

std::string first_moves_text(const ChanceAnswer& answer) {
    std::string text;
    for (const pc::FirstMove& first : best_first(answer)) {
        text += fmt::format("  {}  {:>19}  {}\n",
                            fmt::join(pc::drawing_of(answer.query.field, first.move.piece, first.cells), "/"),
                            chance_text(first.wins, first.cost, answer), move_text(first, answer));
    }
    return text;
}

}  // namespace

std::string text_of(const ChanceAnswer& answer) {
    std::string text = headline_of(answer) + "\n";
    if (const auto& best = answer.solution.best_move) {
        text += fmt::format("Best move: {}\n  {}\n", move_text(*best, answer),
                            fmt::join(pc::drawing_of(answer.query.field, best->move.piece, best->cells), "\n  "));
    } else {
        text += answer.wins() > 0 ? "The field is already clear.\n" : "No move gains anything.\n";
    }
    const std::string moves = first_moves_text(answer);
    return moves.empty() ? text : text + "Every first move, with its rows from the top down:\n" + moves;
}

std::string brief_text_of(const ChanceAnswer& answer) {
    const auto& best = answer.solution.best_move;
    return headline_of(answer) + (best ? "; " + move_text(*best, answer) : "") + "\n" + first_moves_text(answer);
}

std::string text_of(const commands::TableReport& report) {
    return fmt::format("{} is whole: {} fields in {} classes, {} bytes\n", report.path.string(), report.fields,
                       report.classes, report.bytes);
}

}  // namespace unvex::verbs
