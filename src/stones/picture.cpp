#include <unvex/stones/picture.hpp>

#include <map>
#include <utility>

#include <fmt/format.h>

#include <unvex/picture/film.hpp>
#include <unvex/stones/check.hpp>

namespace unvex::stones {
namespace {

using picture::Film;

constexpr int side = 34;

// Ones may lie any distance apart and from the origin. Unless all are near it, long runs of empty lines are shortened.
bool draw_together(std::vector<Stone>& stones, std::int64_t Cell::* axis) {
    constexpr std::int64_t near = 100;
    constexpr std::int64_t longest_step = 6;
    if (std::ranges::all_of(stones, [&](const Stone& stone) { return std::abs(stone.cell.*axis) <= near; })) {
        return false;
    }
    std::map<std::int64_t, std::int64_t> places;
    for (const Stone& stone : stones) places[stone.cell.*axis];
    std::int64_t last = places.begin()->first;
    std::int64_t place = 0;
    bool shortens = false;
    for (auto& [line, new_line] : places) {
        shortens = shortens || line - last > longest_step;
        new_line = place += std::min(line - std::exchange(last, line), longest_step);
    }
    for (Stone& stone : stones) stone.cell.*axis = places[stone.cell.*axis];
    return shortens;
}

// The stones are in rising order, with a slot each from `first` on.
void record_sums(std::span<const Stone> stones, std::size_t ones, Film::Slot first, Film& film) {
    for (std::size_t index = ones; index < stones.size(); ++index) film.set(first + index, "later");
    film.say("The ones");
    film.end_frame();
    for (std::size_t placed = ones; placed < stones.size(); ++placed) {
        std::vector<unsigned> terms;
        for (std::size_t index = 0; index < placed; ++index) {
            const bool touches = distance(stones[index].cell, stones[placed].cell) == 1;
            if (touches) terms.push_back(stones[index].number);
            film.set(first + index, touches ? "term" : "");
        }
        film.set(first + placed, "new");
        film.say(fmt::format("{} = {}", stones[placed].number, fmt::join(terms, " + ")));
        film.end_frame();
    }
    for (std::size_t index = 0; index < stones.size(); ++index) film.set(first + index, "");
    film.say("The whole board");
    film.end_frame();
}

// The lines run on past the view, for an editor that holds the view still while the board changes.
picture::Drawing grid_around(const Board& board) {
    constexpr std::int64_t margin = 1;
    constexpr std::int64_t beyond = 12;
    const auto [least, greatest] = bounds_of(board);
    const Cell size = greatest - least + Cell{1, 1};
    picture::Drawing drawing{
        "stones",
        fmt::format("A board of {} ones, with the numbers up to {}", board.ones.size(), board.score()),
        {(least.col - margin) * side, (least.row - margin) * side, (size.col + 2 * margin) * side,
         (size.row + 2 * margin) * side},
        side};
    const Cell corner = least - Cell{beyond, beyond};
    const Cell lines = size + Cell{2 * beyond, 2 * beyond};
    drawing.shapes.add("<path class='rule' d='");
    for (std::int64_t row = 0; row <= lines.row; ++row) {
        drawing.shapes.add("M{} {}h{}", corner.col * side, (corner.row + row) * side, lines.col * side);
    }
    for (std::int64_t col = 0; col <= lines.col; ++col) {
        drawing.shapes.add("M{} {}v{}", (corner.col + col) * side, corner.row * side, lines.row * side);
    }
    drawing.shapes.add("'/>");
    return drawing;
}

}  // namespace

picture::Figure picture_of(const Board& board, picture::Medium medium) {
    constexpr unsigned shades = 5;
    std::vector<Stone> stones = stones_of(board);
    std::ranges::stable_sort(stones, {}, &Stone::number);
    const bool shortens_rows = draw_together(stones, &Cell::row);
    const bool shortens_cols = draw_together(stones, &Cell::col);

    Film film;
    const Film::Slot first = film.add_slots(stones.size());
    picture::Figure figure{grid_around(board_of(stones))};
    if (shortens_rows || shortens_cols) figure.note = "Long empty stretches are drawn shorter.";
    for (Film::Slot slot = first; const auto& [cell, number] : stones) {
        const unsigned shade = number == 1 ? 0 : 1 + (number - 2) * shades / (board.score() - 1);
        figure.drawing.shapes.add("<g {} data-shade='{}' transform='translate({} {})'>",
                                  film.attribute("class", slot++), shade, cell.col * side + side / 2,
                                  cell.row * side + side / 2);
        figure.drawing.shapes.add("<circle r='15'/><text y='5'>{}</text></g>", number);
    }
    if (medium == picture::Medium::still) return figure;
    record_sums(stones, board.ones.size(), first, film);
    film.attach_to(figure, Film::Opening::last_frame);
    return figure;
}

}  // namespace unvex::stones
