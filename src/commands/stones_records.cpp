#include <unvex/commands/stones_records.hpp>

#include <algorithm>

#include <unvex/commands/stones_score.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/stones/published.hpp>

namespace unvex::commands {
namespace {

constexpr std::string_view puzzle = "stones";

}  // namespace

void BoardStore::add(std::span<const stones::Board> boards, bool proved, std::optional<std::uint64_t> seed) {
    const Origin& origin = context_.origin;
    std::vector<storage::Result> results;
    for (const stones::Board& board : boards) {
        results.push_back({.puzzle = std::string{puzzle},
                           .problem = std::to_string(board.ones.size()),
                           .score = board.score(),
                           .answer = stones::written(stones::canonical(board), stones::Format::contest),
                           .proved = proved,
                           .command = origin.command,
                           .version = origin.version,
                           .seed = seed,
                           .seconds = seconds_since(origin.start)});
    }
    results_.add(results);
}

std::vector<StoredBoard> BoardStore::best(unsigned ones, std::size_t most) const {
    std::vector<StoredBoard> boards;
    for (storage::Result& result : results_.best(puzzle, std::to_string(ones), most)) {
        stones::Board board = right_boards_in({"the results database", result.answer}).front();
        if (board.score() != result.score || board.ones.size() != ones) {
            throw CheckFailure{"the results database has a board under another score than its own"};
        }
        boards.push_back({std::move(board), std::move(result)});
    }
    return boards;
}

std::vector<Record> stones_records(std::span<const Input> additions, std::optional<unsigned> ones, std::size_t most,
                                   const Context& context) {
    std::vector<stones::Board> added;
    for (const Input& input : additions) {
        std::ranges::move(right_boards_in(input, context.budget), std::back_inserter(added));
    }
    BoardStore store{context};
    // In parts, so that a long list can be stopped.
    constexpr std::size_t boards_at_once = 10'000;
    for (std::size_t part = 0; part < parts_of(added.size(), boards_at_once); ++part) {
        context.budget.check();
        store.add(part_of(added, part, boards_at_once));
    }

    std::vector<Record> records;
    for (unsigned count = ones.value_or(1); count <= ones.value_or(stones::most_ones); ++count) {
        const std::optional<unsigned> published = stones::published_score(count);
        std::vector<StoredBoard> boards = store.best(count, most);
        if (boards.empty() && (published || ones)) records.push_back({count, published, std::nullopt});
        for (StoredBoard& board : boards) records.push_back({count, published, std::move(board)});
    }
    return records;
}

}  // namespace unvex::commands
