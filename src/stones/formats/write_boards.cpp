#include <algorithm>

#include <fmt/format.h>

#include <unvex/core/errors.hpp>
#include <unvex/stones/formats/boards.hpp>

namespace unvex::stones {
namespace {

// 0 for an empty cell.
using Row = std::vector<unsigned>;

std::vector<Row> rows_of(const Board& board) {
    const auto [least, greatest] = bounds_of(board);
    if (distance(least, greatest) >= widest_written) {
        throw InputError{
            fmt::format("a board more than {} cells across cannot be written as rows: use --json", widest_written)};
    }
    const Cell size = greatest - least + Cell{1, 1};
    std::vector rows(static_cast<std::size_t>(size.row), Row(static_cast<std::size_t>(size.col)));
    for (const auto& [cell, number] : stones_of(board)) {
        rows[static_cast<std::size_t>(cell.row - least.row)][static_cast<std::size_t>(cell.col - least.col)] = number;
    }
    return rows;
}

std::string entry_row(const Row& row, Format format) {
    std::vector<std::string> runs;
    for (auto start = row.begin(); true;) {
        const auto first = std::find_if(start, row.end(), [](unsigned number) { return number != 0; });
        if (first == row.end()) break;
        const auto end = std::find(first, row.end(), 0U);
        if (format == Format::colons) runs.push_back(fmt::format("{}: {}", first - start, fmt::join(first, end, ", ")));
        if (format == Format::contest) {
            runs.push_back(fmt::format("{}{}", first == start ? "" : fmt::format("-{},", first - start),
                                       fmt::join(first, end, ",")));
        }
        start = end;
    }
    // The contest's rules show no row without an integer.
    if (runs.empty() && format == Format::contest) runs.emplace_back("-1");
    return fmt::format("({})", fmt::join(runs, format == Format::colons ? " / " : ","));
}

std::string grid_row(const Row& row, Format format, std::size_t digits) {
    std::vector<std::string> cells(row.size());
    std::ranges::transform(row, cells.begin(), [&](unsigned number) {
        const char* empty = format == Format::dots ? "." : "";
        return fmt::format("{:>{}}", number != 0 || format == Format::zeros ? std::to_string(number) : empty, digits);
    });
    return format == Format::boxes ? fmt::format("| {} |", fmt::join(cells, " | "))
                                   : fmt::format("{}", fmt::join(cells, " "));
}

}  // namespace

std::string written(const Board& board, Format format) {
    const std::vector<Row> rows = rows_of(board);
    const bool is_entry = format == Format::contest || format == Format::colons;
    const std::size_t digits = std::to_string(board.score()).size();
    std::vector<std::string> lines(rows.size());
    std::ranges::transform(rows, lines.begin(), [&](const Row& row) {
        return is_entry ? entry_row(row, format) : grid_row(row, format, digits);
    });
    if (format != Format::boxes) return fmt::format("{}", fmt::join(lines, is_entry ? "," : "\n"));
    std::string rule = "+";
    for (std::size_t col = 0; col < rows[0].size(); ++col) rule += std::string(digits + 2, '-') + "+";
    return fmt::format("{0}\n{1}\n{0}", rule, fmt::join(lines, "\n" + rule + "\n"));
}

std::string_view separator_of(Format format) {
    return format == Format::contest || format == Format::colons ? ";\n" : "\n\n";
}

}  // namespace unvex::stones
