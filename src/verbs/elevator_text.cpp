#include <unvex/verbs/elevator_text.hpp>

#include <fmt/format.h>

#include <unvex/elevator/check.hpp>
#include <unvex/elevator/formats.hpp>

namespace unvex::verbs {
namespace {

using elevator::Item;

// The puzzle's own second part has seven.
constexpr std::size_t most_elements_drawn = 10;

// The shortest beginnings that tell the names apart, ending on whole characters.
std::vector<std::string> labels_of(const elevator::Puzzle& puzzle) {
    std::vector<std::string> labels;
    for (const elevator::Element& element : puzzle.elements) {
        const std::string& name = element.name;
        std::size_t length = 1;
        for (const elevator::Element& other : puzzle.elements) {
            const auto shared = static_cast<std::size_t>(std::ranges::mismatch(name, other.name).in1 - name.begin());
            if (&other != &element) length = std::max(length, shared + 1);
        }
        while (length < name.size() && (name[length] & 0xc0) == 0x80) ++length;
        labels.push_back(name.substr(0, length));
    }
    return labels;
}

std::string drawing_of(const elevator::Replay& replay, unsigned floors, std::span<const std::string> labels) {
    std::string text;
    for (unsigned floor = floors; floor > 0; --floor) {
        text += fmt::format("  F{} {}", floor, replay.elevator() == floor ? 'E' : '.');
        for (std::uint32_t index = 0; index < 2 * labels.size(); ++index) {
            const Item item{index / 2, index % 2 == 1};
            const std::string label = labels[item.element] + (item.is_chip ? 'M' : 'G');
            if (replay.floor_of(item) == elevator::nowhere) continue;
            text += fmt::format(" {:{}}", replay.floor_of(item) == floor ? label : ".", label.size());
        }
        text.erase(text.find_last_not_of(' ') + 1).append("\n");
    }
    return text;
}

void write_plan(const elevator::Puzzle& puzzle, const elevator::Plan& plan, const ByteSink& sink) {
    std::optional<elevator::Replay> replay;
    std::vector<std::string> labels;
    if (puzzle.elements.size() <= most_elements_drawn) {
        labels = labels_of(puzzle);
        sink(drawing_of(replay.emplace(puzzle), puzzle.floors, labels));
    }
    commands::write_moves(plan, sink, [&](std::string& text, std::size_t index) {
        text.append(fmt::format_int{index + 1}.c_str()).append(". ");
        elevator::append_move(text, puzzle, plan, index);
        text += '\n';
        if (!replay) return;
        replay->apply(plan[index]);
        text += drawing_of(*replay, puzzle.floors, labels);
    });
}

}  // namespace

std::string headline_of(const commands::SolvedPart& solved) {
    const elevator::Answer& answer = solved.answer;
    const std::array verdicts{counted(answer.steps, "step") + ", proved", std::string{"unsolvable, proved"},
                              std::string{"illegal: a chip is fried at the start"}};
    return fmt::format("part {}: {}", static_cast<int>(solved.part),
                       verdicts[static_cast<std::size_t>(answer.verdict)]);
}

void write_text(const commands::SolvedPart& solved, const ByteSink& sink) {
    sink(headline_of(solved) + "\n");
    if (solved.answer.plan) write_plan(solved.puzzle, *solved.answer.plan, sink);
}

}  // namespace unvex::verbs
