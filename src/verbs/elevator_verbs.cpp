#include <unvex/elevator/building.hpp>
#include <unvex/elevator/picture.hpp>
#include <unvex/verbs/elevator_text.hpp>
#include <unvex/verbs/verbs.hpp>

namespace unvex::verbs {
namespace {

constexpr std::size_t longest_file = 256 * megabyte;

struct Arguments {
    std::optional<Source> file;
    std::optional<std::string> pairs;
    std::optional<std::uint64_t> part;
    std::optional<std::uint64_t> floors;
    std::optional<std::uint64_t> capacity;
    bool plan = false;
};

void run_solve(const Arguments& given, Caller& caller) {
    if (given.file.has_value() == given.pairs.has_value()) throw InputError{"give either an input or pairs"};
    commands::ElevatorRequest request{
        .input =
            given.file ? caller.read(*given.file, longest_file) : commands::Input{"--pairs", given.pairs.value_or("")},
        .is_typed_pairs = !given.file,
        .floors = static_cast<unsigned>(given.floors.value_or(elevator::usual_floors)),
        .capacity = static_cast<unsigned>(given.capacity.value_or(elevator::usual_capacity)),
        .detail = given.plan || caller.sheet ? elevator::Detail::plan : elevator::Detail::steps};
    if (given.part) request.part = static_cast<elevator::Part>(*given.part);
    const ByteSink sink = [&](std::string_view text) {
        if (caller.was_stopped()) throw Interrupted{};
        caller.print(text);
    };
    const auto report = [&](const commands::SolvedPart& solved) {
        const auto write = caller.options.json ? commands::write_json : write_text;
        given.plan ? write(solved, sink) : write(solved.without_plan(), sink);
        caller.draw_on([&](picture::Sheet& sheet) {
            const auto& plan = solved.answer.plan;
            if (plan) elevator::draw_plan(solved.puzzle, *plan, headline_of(solved), sheet);
            if (!plan) sheet.title.append(sheet.title.empty() ? "" : "; ").append(headline_of(solved));
        });
    };
    commands::elevator_solve(request, report, caller.context(Folder::none));
}

void declare_solve(Form& form, Arguments& given) {
    form.input("FILE", "", given.file, "The puzzle's sentences, or - for standard input").called("input");
    form.text("--pairs", "LIST", given.pairs,
              "Such as `23x4`: four generators on floor 2 with their chips on floor 3. 0 is no item");
    form.number("--part", given.part, 2, "Only this part. Part 2 has two more pairs on floor 1");
    form.number("--floors", given.floors, elevator::most_floors, "Default: 4");
    form.number("--capacity", given.capacity, elevator::most_capacity, "The most items in the elevator (default 2)");
    form.flag("--plan", given.plan, "Also print the moves");
    form.has_picture = true;
}

}  // namespace

Verbs elevator_verbs() {
    return {{"solve", "The fewest steps that bring every item to the top floor",
             "unvex elevator solve --pairs '21x1 31x1' --part 1 --plan", with(declare_solve, run_solve)}};
}

}  // namespace unvex::verbs
