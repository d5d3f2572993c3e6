#include <memory>

#include <fmt/format.h>

#include <unvex/cli/verbs.hpp>
#include <unvex/commands/elevator_solve.hpp>
#include <unvex/elevator/building.hpp>
#include <unvex/elevator/check.hpp>

namespace unvex::cli {
namespace {

using elevator::Item;

// The puzzle's own second part has seven.
constexpr std::size_t most_elements_drawn = 10;
constexpr std::size_t longest_file = 256 * megabyte;

struct Arguments {
    std::optional<std::string> file;
    std::optional<std::string> pairs;
    std::optional<std::uint64_t> part;
    std::optional<std::uint64_t> floors;
    std::optional<std::uint64_t> capacity;
    bool plan = false;
};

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
    unsigned floor = 1;
    commands::write_moves(plan, sink, [&](std::string& text, std::size_t index) {
        const elevator::Plan::Move move = plan[index];
        text.append(fmt::format_int{index + 1}.c_str()).append(move.to_floor > floor ? ". up to " : ". down to ");
        text += static_cast<char>('0' + (floor = move.to_floor));
        for (const Item& item : move.load) {
            text.append(&item == move.load.data() ? ": " : ", ").append(puzzle.elements[item.element].name);
            text.append(" ").append(commands::noun_of(item));
        }
        text += '\n';
        if (!replay) return;
        replay->apply(move);
        text += drawing_of(*replay, puzzle.floors, labels);
    });
}

void write_text(const commands::SolvedPart& solved, const ByteSink& sink) {
    const elevator::Answer& answer = solved.answer;
    const std::array verdicts{fmt::format("{} step{}, proved", answer.steps, answer.steps == 1 ? "" : "s"),
                              std::string{"unsolvable, proved"}, std::string{"illegal: a chip is fried at the start"}};
    sink(fmt::format("part {}: {}\n", static_cast<int>(solved.part),
                     verdicts[static_cast<std::size_t>(answer.verdict)]));
    if (answer.plan) write_plan(solved.puzzle, *answer.plan, sink);
}

void run_solve(const Arguments& given, Shell& shell) {
    if (given.file.has_value() == given.pairs.has_value()) throw InputError{"give either a FILE or --pairs"};
    commands::ElevatorRequest request{
        .input =
            given.file ? shell.read(*given.file, longest_file) : commands::Input{"--pairs", given.pairs.value_or("")},
        .is_typed_pairs = !given.file,
        .floors = static_cast<unsigned>(given.floors.value_or(elevator::usual_floors)),
        .capacity = static_cast<unsigned>(given.capacity.value_or(elevator::usual_capacity)),
        .detail = given.plan ? elevator::Detail::plan : elevator::Detail::steps};
    if (given.part) request.part = static_cast<elevator::Part>(*given.part);
    const commands::Context context = shell.context(Folder::none);
    const ByteSink sink = [&](std::string_view text) {
        if (shell.was_stopped()) throw Interrupted{};
        shell.console.print(text);
    };
    commands::elevator_solve(
        request,
        [&](const auto& solved) { shell.options.json ? commands::write_json(solved, sink) : write_text(solved, sink); },
        context);
}

}  // namespace

void add_elevator_verbs(CLI::App& family, Shell& shell) {
    const auto given = std::make_shared<Arguments>();
    CLI::App& solve = add_verb(family, "solve", "The fewest steps that bring every item to the top floor",
                               "unvex elevator solve --pairs '21x1 31x1' --part 1 --plan", shell,
                               [given, &shell] { run_solve(*given, shell); });
    solve.add_option("FILE", given->file, "The puzzle's sentences, or - for standard input");
    solve
        .add_option("--pairs", given->pairs,
                    "Such as `23x4`: four generators on floor 2 with their chips on floor 3. 0 is no item")
        ->type_name("LIST");
    add_number(solve, "--part", given->part, 2, "Only this part. Part 2 has two more pairs on floor 1");
    add_number(solve, "--floors", given->floors, elevator::most_floors, "Default: 4");
    add_number(solve, "--capacity", given->capacity, elevator::most_capacity,
               "The most items in the elevator (default 2)");
    solve.add_flag("--plan", given->plan, "Also print the moves");
}

}  // namespace unvex::cli
