#include <unvex/hex/picture.hpp>

#include <set>
#include <utility>

#include <fmt/format.h>

#include <unvex/picture/chart.hpp>
#include <unvex/picture/film.hpp>

namespace unvex::hex {
namespace {

using picture::Drawing;
using picture::Film;
using picture::Markup;

constexpr std::int64_t most_cells_drawn = 65'536;
constexpr std::size_t most_commands_drawn = 2'000'000;

struct Centre {
    std::int64_t x;
    std::int64_t y;
};

Centre centre_of(Cell cell) {
    return {24 * std::int64_t{cell.x} + std::int64_t{12} * (cell.y & 1), 21 * std::int64_t{cell.y}};
}

std::string hexagon(Cell cell, Centre origin = {0, 0}) {
    const Centre centre = centre_of(cell);
    return fmt::format("M{} {}l11 6.5v13l-11 6.5-11-6.5v-13z", centre.x - origin.x, centre.y - origin.y - 13);
}

std::string outline_about_pivot(const Unit& unit) {
    std::string path;
    for (const Cell member : unit.members) path += hexagon(member, centre_of(unit.pivot));
    return path;
}

std::string move_to(Cell cell) {
    return fmt::format("translate({} {})", centre_of(cell).x, centre_of(cell).y);
}

void require_drawable(std::int64_t width, std::int64_t height) {
    if (width * height > most_cells_drawn) throw picture::TooLarge{"65,536 cells"};
}

// attributes_of(cell) gives each cell its class.
Drawing honeycomb(std::string description, Cell least, Cell greatest, const auto& attributes_of) {
    const std::int64_t width = std::int64_t{greatest.x} - least.x + 1;
    const std::int64_t height = std::int64_t{greatest.y} - least.y + 1;
    require_drawable(width, height);
    Drawing drawing{"hex",
                    std::move(description),
                    {centre_of({least.x, 0}).x - 14, centre_of(least).y - 16, 24 * width + 16, 21 * height + 11}};
    for (int y = least.y; y <= greatest.y; ++y) {
        for (int x = least.x; x <= greatest.x; ++x) {
            drawing.shapes.add("<path {} d='{}'/>", attributes_of(Cell{x, y}), hexagon({x, y}));
        }
    }
    return drawing;
}

Drawing board_of(const Problem& problem, const auto& attributes_of) {
    return honeycomb(fmt::format("A board of {} by {} hexagons", problem.width, problem.height), {0, 0},
                     {problem.width - 1, problem.height - 1}, attributes_of);
}

// What the phrases add to a game, letter by letter.
struct Spelling {
    // For each letter, the points of the phrases that end with it.
    std::vector<std::int64_t> points;
    // The start and the length of the longest phrase that starts at each letter, where one does.
    std::vector<std::size_t> spans;
};

Spelling spelling_of(std::string_view letters, const Phrases& phrases, const Budget& budget) {
    Spelling spelling{std::vector<std::int64_t>(letters.size()), {}};
    std::vector<std::size_t> longest(letters.size());
    for (const std::string& phrase : phrases) {
        budget.check();
        std::int64_t bonus = phrase_bonus;
        for (std::size_t at = letters.find(phrase); at != std::string::npos; at = letters.find(phrase, at + 1)) {
            spelling.points[at + phrase.size() - 1] += points_per_letter * std::ssize(phrase) + std::exchange(bonus, 0);
            longest[at] = std::max(longest[at], phrase.size());
        }
    }
    for (std::size_t at = 0; at < letters.size(); ++at) {
        if (longest[at] > 0) spelling.spans.insert(spelling.spans.end(), {at, longest[at]});
    }
    return spelling;
}

// Plays a game, with a frame for the start and one after each letter.
class Recording {
public:
    Recording(const Problem& problem, std::uint32_t seed)
        : problem_{problem}, shapes_{shapes_of(problem)}, game_{problem, shapes_, seed} {
        show_board();
        show_unit(true);
        end_frame(0, true);
    }

    void play(char letter, std::int64_t phrase_points) {
        bool locks = false;
        if (const std::optional<Command> command = command_of(letter)) {
            const Unit unit = game_.unit();
            const std::int64_t rows = game_.rows_cleared();
            locks = game_.apply(*command) == Game::Result::locked;
            if (game_.rows_cleared() > rows) show_board();
            for (const Cell member : locks ? unit.members : std::vector<Cell>{}) show(member);
            show_unit(locks || is_turn(*command));
        }
        ++letters_;
        end_frame(phrase_points, locks);
    }

    [[nodiscard]] std::int64_t score() const { return game_.move_score() + phrase_points_; }

    [[nodiscard]] GamePicture picture() {
        picture::Figure figure{board_of(problem_, [&](Cell cell) { return film_.attribute("class", slot_of(cell)); })};
        figure.drawing.shapes.add("<g {}><g {}><path class='unit' {}/><circle class='pivot' r='4'/></g></g>",
                                  film_.attribute("class", unit_), film_.attribute("transform", unit_ + 1),
                                  film_.attribute("d", unit_ + 2));
        film_.attach_to(figure, Film::Opening::first_frame);
        curve_.push_back({static_cast<double>(letters_), static_cast<double>(score())});
        return {std::move(figure), picture::step_curve(curve_, "commands", "score")};
    }

private:
    static std::vector<Shape> shapes_of(const Problem& problem) {
        std::vector<Shape> shapes(problem.units.size());
        std::ranges::transform(problem.units, shapes.begin(),
                               [&](const Unit& unit) { return shape_of(unit, problem.width); });
        return shapes;
    }

    [[nodiscard]] Film::Slot slot_of(Cell cell) const {
        return cells_ + static_cast<std::size_t>(cell.y * problem_.width + cell.x);
    }

    void show(Cell cell) { film_.set(slot_of(cell), game_.is_full(cell) ? "full" : ""); }

    void show_board() {
        for (int place = 0; place < problem_.width * problem_.height; ++place) {
            show({place % problem_.width, place / problem_.width});
        }
    }

    void show_unit(bool has_new_outline) {
        if (game_.is_over()) return film_.set(unit_, "later");
        const Unit unit = game_.unit();
        film_.set(unit_ + 1, move_to(unit.pivot));
        if (has_new_outline) film_.set(unit_ + 2, outline_about_pivot(unit));
    }

    void end_frame(std::int64_t phrase_points, bool locks) {
        phrase_points_ += phrase_points;
        if (locks || phrase_points > 0) {
            film_.say(fmt::format("Score {} · units {} · rows {}", score(), game_.locks(), game_.rows_cleared()));
            curve_.push_back({static_cast<double>(letters_), static_cast<double>(score())});
        }
        film_.end_frame(locks);
    }

    const Problem& problem_;
    std::vector<Shape> shapes_;
    Game game_;
    Film film_;
    Film::Slot cells_ =
        film_.add_slots(static_cast<std::size_t>(problem_.width) * static_cast<std::size_t>(problem_.height));
    // Whether it shows, its place, and its outline.
    Film::Slot unit_ = film_.add_slots(3);
    std::size_t letters_ = 0;
    std::int64_t phrase_points_ = 0;
    std::vector<picture::CurvePoint> curve_;
};

}  // namespace

Drawing picture_of(const Problem& problem) {
    const std::set filled(problem.filled.begin(), problem.filled.end());
    return board_of(problem,
                    [&](Cell cell) { return Markup{}.add("class='{}'", filled.contains(cell) ? "full" : ""); });
}

Drawing picture_of(const Unit& unit) {
    Cell least = unit.pivot;
    Cell greatest = unit.pivot;
    for (const Cell member : unit.members) {
        least = {std::min(least.x, member.x), std::min(least.y, member.y)};
        greatest = {std::max(greatest.x, member.x), std::max(greatest.y, member.y)};
    }
    Drawing drawing = honeycomb(fmt::format("A unit of {} cells", unit.members.size()), least, greatest,
                                [](Cell) { return Markup{}; });
    drawing.shapes.add("<g transform='{}'><path class='unit' d='{}'/><circle class='pivot' r='4'/></g>",
                       move_to(unit.pivot), outline_about_pivot(unit));
    return drawing;
}

GamePicture picture_of(const Problem& problem, const Solution& solution, const Verdict& verdict, const Phrases& phrases,
                       const Budget& budget) {
    require_drawable(problem.width, problem.height);
    std::string letters = solution.commands;
    if (verdict.fault) letters.resize(std::max<std::size_t>(verdict.fault->command, 1) - 1);
    if (letters.size() > most_commands_drawn) throw picture::TooLarge{"2 million commands"};
    std::ranges::transform(letters, letters.begin(), lower_case);

    const Spelling spelling = spelling_of(letters, phrases, budget);
    Recording recording{problem, static_cast<std::uint32_t>(solution.seed)};
    for (std::size_t place = 0; place < letters.size(); ++place) {
        if (place % 256 == 0) budget.check();
        recording.play(letters[place], spelling.points[place]);
    }
    if (!verdict.fault && recording.score() != verdict.score) {
        throw InternalError{"the replay does not end at the judge's score"};
    }
    GamePicture game = recording.picture();
    game.board.extras.add("<unvex-tape data-letters='{}' data-phrases='[{}]'></unvex-tape>{}", letters,
                          fmt::format("{}", fmt::join(spelling.spans, ",")), game.score_curve.element());
    return game;
}

}  // namespace unvex::hex
