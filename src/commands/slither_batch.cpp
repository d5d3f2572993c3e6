#include <unvex/commands/slither_batch.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <unvex/commands/slither_json.hpp>
#include <unvex/slither/formats/cells.hpp>
#include <unvex/slither/formats/formats.hpp>

namespace unvex::commands {
namespace {

using ReadPuzzles = std::vector<std::variant<ReadPuzzle, Failure>>;

// Keeps a short file of large blank boards from filling the memory.
constexpr std::size_t most_cells_in_all = 500'000'000;

void read_input(const Input& input, std::optional<slither::Size> task_size, const Context& context, ReadPuzzles& read,
                std::size_t& cells) {
    const std::size_t first = read.size();
    const auto fail = [&](const InputError& error) {
        read.emplace_back(Failure{Failure::Cause::bad_input, located(input.name, error.line(), error.what())});
    };
    const auto add = [&](slither::Entry entry) {
        cells += entry.puzzle.clues.size() + entry.marks.size();
        if (cells > most_cells_in_all) {
            throw LimitError{
                located(input.name, entry.line, "the puzzles up to here pass the limit of 500 million cells in all")};
        }
        constexpr std::size_t bytes_for_puzzle = 500;
        context.budget.require_memory(cells + bytes_for_puzzle * read.size(), "reading the puzzles");
        context.budget.check();
        read.emplace_back(ReadPuzzle{std::move(entry), input.name});
    };
    const auto title = [&](const Line& line) { note_title(input.name, line, context); };
    try {
        const slither::EntrySink sink{.entry = add, .error = fail, .title = title};
        if (is_json(input.text)) {
            read_json_entries(input.text, sink);
        } else {
            slither::read_entries(input.text, task_size, sink);
        }
    } catch (const InputError& error) {
        fail(error);
    }
    if (read.size() == first) fail(InputError{"there is no puzzle in it"});
    for (auto& one : std::span{read}.subspan(first)) {
        auto* puzzle = std::get_if<ReadPuzzle>(&one);
        if (puzzle == nullptr) continue;
        std::string& name = puzzle->entry.name;
        if (name.empty()) {
            name = read.size() == first + 1 ? input.name : fmt::format("{}:{}", input.name, puzzle->entry.line);
        }
        // A name is shown on terminals.
        std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
    }
}

}  // namespace

ReadPuzzles read_puzzles(const Puzzles& puzzles, const Context& context) {
    const std::optional<slither::Size> task_size =
        puzzles.task_size ? std::optional{slither::read_size(*puzzles.task_size)} : std::nullopt;
    ReadPuzzles read;
    std::size_t cells = 0;
    for (const Input& input : puzzles.inputs) read_input(input, task_size, context, read, cells);
    if (const std::optional<Input>& solution = puzzles.solution) {
        if (read.size() != 1) throw InputError{"a separate solution goes with a file of one puzzle"};
        if (auto* only = std::get_if<ReadPuzzle>(read.data())) {
            only->entry.marks =
                read_named(solution->name, [&] { return slither::read_solution(solution->text, only->entry.puzzle); });
        }
    }
    return read;
}

}  // namespace unvex::commands
