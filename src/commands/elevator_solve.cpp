#include <unvex/commands/elevator_solve.hpp>

#include <fmt/core.h>

#include <unvex/commands/json.hpp>
#include <unvex/core/text.hpp>
#include <unvex/elevator/formats.hpp>

namespace unvex::commands {
namespace {

using elevator::Element;
using elevator::Part;

// Lone items are allowed, but in sentences a misspelt name looks the same.
void tell_of_lone_items(const elevator::Puzzle& puzzle, const Input& input, const Context& context) {
    for (const auto& [item, noun] : {std::pair{&Element::generator, "generator"}, {&Element::chip, "microchip"}}) {
        const auto lone = std::ranges::find(puzzle.elements, elevator::nowhere, item);
        if (lone == puzzle.elements.end()) continue;
        const auto others = std::ranges::count(puzzle.elements, elevator::nowhere, item) - 1;
        const std::size_t place = upper_case(input.text).find(upper_case(lone->name));
        const std::size_t line = place == std::string::npos ? 0 : all_lines_of(input.text.substr(0, place + 1)).size();
        context.notify(
            located(input.name, line,
                    fmt::format("{} has no {}{}: if a name is misspelt, this is another puzzle", in_quotes(lone->name),
                                noun, others > 0 ? fmt::format(", like {} more", others) : "")));
    }
}

}  // namespace

void elevator_solve(const ElevatorRequest& request, const std::function<void(const SolvedPart&)>& sink,
                    const Context& context) {
    const auto& [file, text] = request.input;
    std::string title;
    elevator::Puzzle puzzle{{}, request.floors, request.capacity};
    try {
        puzzle.elements = request.is_typed_pairs ? elevator::read_pairs(text, request.floors)
                                                 : elevator::read_elements(text, request.floors, &title);
    } catch (const InputError& error) {
        throw InputError{located(file, request.is_typed_pairs ? 0 : error.line(), error.what())};
    }
    if (!title.empty()) note_title(file, {0, title}, context);
    if (!request.is_typed_pairs) tell_of_lone_items(puzzle, request.input, context);

    const Budget& budget = context.budget;
    for (const Part part : {Part::one, Part::two}) {
        if (request.part.value_or(part) != part) continue;
        elevator::Answer answer = elevator::solve(puzzle, part, request.detail, budget);
        if (answer.plan) puzzle = elevator::puzzle_of(part, std::move(puzzle));
        sink({part, std::move(answer), puzzle});
    }
}

void write_json(const SolvedPart& solved, const ByteSink& sink) {
    const elevator::Answer& answer = solved.answer;
    const bool is_solved = answer.verdict == elevator::Verdict::solved;
    sink(fmt::format(R"({{"part":{},"verdict":"{}","steps":{},"status":"proved")", static_cast<int>(solved.part),
                     elevator::name_of(answer.verdict), is_solved ? std::to_string(answer.steps) : "null"));
    if (!answer.plan) return sink("}\n");

    // Each with its opening quote.
    std::vector<std::string> names;
    for (const Element& element : solved.puzzle.elements) names.emplace_back(one_line(element.name)).back() = ' ';
    sink(R"(,"plan":[)");
    write_moves(*answer.plan, sink, [&, &plan = *answer.plan](std::string& text, std::size_t index) {
        const auto [to_floor, load] = plan[index];
        text.append(index == 0 ? R"({"to":)" : R"(,{"to":)")
            .append(1, static_cast<char>('0' + to_floor))
            .append(R"(,"items":[)");
        for (const elevator::Item item : load) {
            text.append(names[item.element]).append(item.is_chip ? "microchip\"," : "generator\",");
        }
        text.back() = ']';
        text += '}';
    });
    return sink("]}\n");
}

}  // namespace unvex::commands
