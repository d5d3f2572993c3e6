#include <unvex/slither/picture.hpp>

#include <fmt/core.h>

#include <unvex/picture/film.hpp>

namespace unvex::slither {
namespace {

using picture::Drawing;
using picture::Markup;

constexpr unsigned side = 32;

Drawing blank_drawing(const Puzzle& puzzle) {
    constexpr int margin = 8;
    const auto [rows, cols] = puzzle.size;
    return {
        "slither",
        fmt::format("A Slitherlink puzzle of {} rows and {} columns, with {} clues", rows, cols, puzzle.clue_count()),
        {-margin, -margin, cols * side + 2 * margin, rows * side + 2 * margin},
        side};
}

void add_clue(Markup& shapes, Size size, unsigned cell, Clue clue) {
    shapes.add("<text x='{}' y='{}'>{}</text>", cell % size.cols * side + side / 2, cell / size.cols * side + 23, clue);
}

void add_points_and_clues(Markup& shapes, const Puzzle& puzzle) {
    const Size size = puzzle.size;
    // Dashes of no length make the dots.
    shapes.add("<path class='points' stroke-dasharray='0 {}' d='", side);
    for (unsigned row = 0; row <= size.rows; ++row) shapes.add("M0 {}h{}", row * side, size.cols * side + 1);
    shapes.add("'/>");
    for (unsigned cell = 0; cell < size.cells(); ++cell) {
        if (puzzle.clues[cell] != no_clue) add_clue(shapes, size, cell, puzzle.clues[cell]);
    }
}

// Reasons name cells by their row and column.
void add_numbering(Drawing& drawing, Size size) {
    constexpr std::int64_t room = 16;
    drawing.view = {drawing.view.x - room, drawing.view.y - room, drawing.view.width + room,
                    drawing.view.height + room};
    for (unsigned row = 0; row < size.rows; ++row) {
        drawing.shapes.add("<text class='number' x='-15' y='{}'>{}</text>", row * side + 20, row + 1);
    }
    for (unsigned col = 0; col < size.cols; ++col) {
        drawing.shapes.add("<text class='number' x='{}' y='-10'>{}</text>", col * side + side / 2, col + 1);
    }
}

void add_cells(Markup& shapes, std::string_view kind, Size size, const auto& is_in) {
    shapes.add("<path class='{}' d='", kind);
    for (unsigned cell = 0; cell < size.cells(); ++cell) {
        if (is_in(cell)) shapes.add("M{} {}h32v32h-32z", cell % size.cols * side, cell / size.cols * side);
    }
    shapes.add("'/>");
}

void add_stroke(Markup& path, Size size, unsigned edge, Mark mark) {
    const bool is_level = edge < size.horizontal_edges();
    const unsigned number = is_level ? edge : edge - size.horizontal_edges();
    const unsigned in_row = is_level ? size.cols : size.cols + 1;
    path.add("M{} {}", number % in_row * side, number / in_row * side);
    if (mark == Mark::line) {
        path.add("{}{}", is_level ? 'h' : 'v', side);
    } else {
        path.add("m{} 6 6m0-6-6 6", is_level ? "13-3" : "-3 13");
    }
}

void add_edges(Markup& shapes, std::string_view kind, Size size, Mark mark, const auto& is_in) {
    shapes.add("<path class='{}' d='", kind);
    for (unsigned edge = 0; edge < size.edges(); ++edge) {
        if (is_in(edge)) add_stroke(shapes, size, edge, mark);
    }
    shapes.add("'/>");
}

void add_loops(Markup& shapes, Size size, const Loop& first, const Loop& second) {
    add_cells(shapes, "inside", size, [&](unsigned cell) { return first[cell] != 0 && second[cell] != 0; });
    add_cells(shapes, "differs", size, [&](unsigned cell) { return first[cell] != second[cell]; });
    const Marks one = outline_of(first, size);
    const Marks other = outline_of(second, size);
    const auto add_lines = [&](std::string_view kind, Mark in_one, Mark in_other) {
        add_edges(shapes, kind, size, Mark::line,
                  [&](unsigned edge) { return one[edge] == in_one && other[edge] == in_other; });
    };
    add_lines("line", Mark::line, Mark::line);
    add_lines("line first", Mark::line, Mark::cross);
    add_lines("line second", Mark::cross, Mark::line);
}

}  // namespace

Drawing picture_of(const Puzzle& puzzle, std::span<const Loop> loops, std::span<const Settlement::NewClue> extra) {
    Drawing drawing = blank_drawing(puzzle);
    if (!loops.empty()) add_loops(drawing.shapes, puzzle.size, loops.front(), loops.back());
    add_points_and_clues(drawing.shapes, puzzle);
    for (const auto& [cell, clue] : extra) {
        drawing.shapes.add("<g class='extra'><circle cx='{}' cy='{}' r='12'/>",
                           cell % puzzle.size.cols * side + side / 2, cell / puzzle.size.cols * side + side / 2);
        add_clue(drawing.shapes, puzzle.size, cell, clue);
        drawing.shapes.add("</g>");
    }
    return drawing;
}

picture::Figure picture_of(const Puzzle& puzzle, const Marks& marks, std::span<const Hint> hints,
                           picture::Medium medium) {
    picture::Film film;
    const picture::Film::Slot first = film.add_slots(hints.size());
    for (std::size_t index = 0; index < hints.size(); ++index) film.set(first + index, "later");
    for (std::size_t index = 0; index < hints.size(); ++index) {
        if (index > 0) film.set(first + index - 1, "");
        film.set(first + index, "new");
        film.say(hints[index].reason);
        film.end_frame();
    }

    picture::Figure figure{blank_drawing(puzzle)};
    Markup& shapes = figure.drawing.shapes;
    Marks given = marks;
    given.resize(puzzle.size.edges());
    for (std::size_t index = 0; index < hints.size(); ++index) {
        Markup lines;
        Markup crosses;
        for (const auto& [edge, mark] : hints[index].marks) {
            add_stroke(mark == Mark::line ? lines : crosses, puzzle.size, edge, mark);
            given[edge] = Mark::unknown;
        }
        shapes.add("<g {}><path class='line' d='{}'/><path class='cross' d='{}'/></g>",
                   film.attribute("class", first + index), lines, crosses);
    }
    add_edges(shapes, "line", puzzle.size, Mark::line, [&](unsigned edge) { return given[edge] == Mark::line; });
    add_edges(shapes, "cross", puzzle.size, Mark::cross, [&](unsigned edge) { return given[edge] == Mark::cross; });
    add_points_and_clues(shapes, puzzle);
    if (hints.empty()) return figure;
    add_numbering(figure.drawing, puzzle.size);
    if (medium == picture::Medium::still) figure.note = hints.back().reason;
    film.attach_to(figure, picture::Film::Opening::last_frame);
    return figure;
}

}  // namespace unvex::slither
