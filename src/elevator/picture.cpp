#include <unvex/elevator/picture.hpp>

#include <fmt/core.h>

#include <unvex/elevator/check.hpp>
#include <unvex/elevator/formats.hpp>
#include <unvex/picture/film.hpp>

namespace unvex::elevator {
namespace {

using picture::Film;

constexpr std::size_t most_elements_drawn = 64;
constexpr int storey = 52;
constexpr int column = 80;
constexpr int first_column = 92;
constexpr std::size_t hues = 7;

class Scene {
public:
    explicit Scene(const Puzzle& puzzle) : puzzle_{puzzle}, replay_{puzzle} { end_frame({}, "The start"); }

    void apply(Plan::Move move, const std::string& caption) {
        replay_.apply(move);
        end_frame(move.load, caption);
    }

    [[nodiscard]] const Film& film() const { return film_; }

    [[nodiscard]] picture::Drawing drawing() const {
        const std::int64_t width = first_column + column * std::ssize(puzzle_.elements);
        const int height = storey * static_cast<int>(puzzle_.floors);
        picture::Drawing drawing{"building",
                                 fmt::format("A building of {} floors, with generators and microchips", puzzle_.floors),
                                 {0, -height - 2, width, height + 28}};
        picture::Markup& shapes = drawing.shapes;
        shapes.add("<rect class='shaft' x='32' y='{}' width='48' height='{}'/>", -height, height);
        for (unsigned floor = 1; floor <= puzzle_.floors; ++floor) {
            shapes.add("<g transform='{}'><path class='floor' d='M0 0h{}'/><text x='15' y='-20'>F{}</text></g>",
                       move_to(floor), width, floor);
        }
        shapes.add("<g class='car' {}><rect x='36' y='-46' width='40' height='42' rx='4'/>",
                   film_.attribute("transform", car_));
        shapes.add("<text x='56' y='-20'>E</text></g>");
        for (std::uint32_t element = 0; element < puzzle_.elements.size(); ++element) add_column(shapes, element);
        return drawing;
    }

private:
    static std::string move_to(unsigned floor) {
        return fmt::format("translate(0 {})", storey - storey * static_cast<int>(floor));
    }

    // That of its place. The next says whether it has just been carried.
    [[nodiscard]] Film::Slot slot_of(Item item) const {
        return items_ + std::size_t{4} * item.element + (item.is_chip ? 2 : 0);
    }

    void add_column(picture::Markup& shapes, std::uint32_t element) const {
        constexpr std::size_t letters_that_fit = 10;
        const std::string& name = puzzle_.elements[element].name;
        shapes.add("<g data-hue='{}' transform='translate({} 0)'>", element % hues, first_column + element * column);
        shapes.add("<text class='name' x='35' y='18'");
        if (name.size() > letters_that_fit) shapes.add(" textLength='74' lengthAdjust='spacingAndGlyphs'");
        shapes.add(">{}</text>", name);
        for (const Item item : {Item{element, false}, Item{element, true}}) {
            if (replay_.floor_of(item) == nowhere) continue;
            shapes.add("<g class='item' {}><g {}>", film_.attribute("transform", slot_of(item)),
                       film_.attribute("class", slot_of(item) + 1));
            shapes.add("<rect x='{}' y='-38' width='30' height='30' rx='{}'/><text x='{}' y='-18'>{}</text></g></g>",
                       item.is_chip ? 37 : 3, item.is_chip ? 15 : 3, item.is_chip ? 52 : 18, item.is_chip ? 'M' : 'G');
        }
        shapes.add("</g>");
    }

    void end_frame(std::span<const Item> load, const std::string& caption) {
        film_.set(car_, move_to(replay_.elevator()));
        for (std::uint32_t index = 0; index < 2 * puzzle_.elements.size(); ++index) {
            const Item item{index / 2, index % 2 == 1};
            const bool is_carried =
                std::ranges::any_of(load, [&](Item other) { return slot_of(other) == slot_of(item); });
            film_.set(slot_of(item), move_to(replay_.floor_of(item)));
            film_.set(slot_of(item) + 1, is_carried ? "new" : "");
        }
        film_.say(caption);
        film_.end_frame();
    }

    const Puzzle& puzzle_;
    Replay replay_;
    Film film_;
    Film::Slot car_ = film_.add_slots(1);
    Film::Slot items_ = film_.add_slots(4 * puzzle_.elements.size());
};

}  // namespace

void draw_plan(const Puzzle& puzzle, const Plan& plan, const std::string& caption, picture::Sheet& sheet) {
    if (puzzle.elements.size() > most_elements_drawn) throw picture::TooLarge{"64 elements"};
    const bool is_still = sheet.medium() == picture::Medium::still;
    Scene scene{puzzle};
    picture::Figure start{scene.drawing(), caption, "G is a generator, and M its microchip."};
    if (is_still) sheet.add([&] { return start; });
    for (std::size_t index = 0; index < plan.size(); ++index) {
        std::string move = fmt::format("{}. ", index + 1);
        append_move(move, puzzle, plan, index);
        scene.apply(plan[index], move);
        if (is_still) sheet.add([&] { return picture::Figure{scene.drawing(), "", move}; });
    }
    if (is_still) return;
    if (plan.size() > 0) scene.film().attach_to(start, Film::Opening::first_frame);
    sheet.add([&] { return start; });
}

}  // namespace unvex::elevator
