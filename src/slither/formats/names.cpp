#include <unvex/slither/formats/names.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <unvex/slither/patterns.hpp>

namespace unvex::slither {

SideOfCell side_of_cell(Size size, unsigned edge) {
    if (edge < size.cells()) return {edge, top};
    if (edge < size.horizontal_edges()) return {edge - size.cols, bottom};
    const unsigned row = (edge - size.horizontal_edges()) / (size.cols + 1);
    const unsigned col = (edge - size.horizontal_edges()) % (size.cols + 1);
    return col < size.cols ? SideOfCell{size.cell(row, col), left} : SideOfCell{size.cell(row, col - 1), right};
}

std::string cell_name(Size size, unsigned cell) {
    return fmt::format("r{}c{}", cell / size.cols + 1, cell % size.cols + 1);
}

std::string clue_name(const Puzzle& puzzle, unsigned cell) {
    const std::string name = cell_name(puzzle.size, cell);
    return puzzle.clues[cell] == no_clue ? name : fmt::format("the {} at {}", puzzle.clues[cell], name);
}

std::string edge_name(Size size, unsigned edge) {
    const auto [cell, side] = side_of_cell(size, edge);
    return fmt::format("the {} of {}", side_names[side], cell_name(size, cell));
}

std::string point_name(Size size, unsigned row, unsigned col) {
    return fmt::format("the {} {} corner of {}", side_names[row < size.rows ? top : bottom],
                       side_names[col < size.cols ? left : right],
                       cell_name(size, size.cell(std::min(row, size.rows - 1), std::min(col, size.cols - 1))));
}

std::string describe(const Fault& fault, const Puzzle& puzzle) {
    const auto clue = [&] { return clue_name(puzzle, puzzle.size.cell(fault.row, fault.col)); };
    const std::string point = point_name(puzzle.size, fault.row, fault.col);
    switch (fault.kind) {
        case Fault::Kind::too_many_lines: return fmt::format("{} has {}", clue(), counted(fault.lines, "line"));
        case Fault::Kind::too_few_lines: return fmt::format("{} gets only {}", clue(), counted(fault.lines, "line"));
        case Fault::Kind::branch: return fmt::format("{} lines meet at {}", fault.lines, point);
        case Fault::Kind::dead_end: return fmt::format("a line ends at {}", point);
        case Fault::Kind::separate_loop: break;
    }
    return fmt::format("the loop through {} leaves other lines out", point);
}

}  // namespace unvex::slither
