#pragma once

// Boards in the results database.

#include <unvex/commands/context.hpp>
#include <unvex/stones/rules.hpp>
#include <unvex/store/results.hpp>

namespace unvex::commands {

struct StoredBoard {
    stones::Board board;
    storage::Result result;
};

class BoardStore {
public:
    explicit BoardStore(const Context& context) : context_{context}, results_{context.data, context.budget.cancelled} {}

    // Under their numbers of ones, and up to symmetry.
    void add(std::span<const stones::Board> boards, bool proved = false,
             std::optional<std::uint64_t> seed = std::nullopt);

    // From the highest score down. Each has passed `check` again.
    [[nodiscard]] std::vector<StoredBoard> best(unsigned ones, std::size_t most) const;

private:
    const Context& context_;
    storage::Results results_;
};

struct Record {
    unsigned ones;
    std::optional<unsigned> published;
    std::optional<StoredBoard> stored;
};

// Stores the boards of `additions` first. Then gives the best for each number of ones, or the `most` best for one.
[[nodiscard]] std::vector<Record> stones_records(std::span<const Input> additions, std::optional<unsigned> ones,
                                                 std::size_t most, const Context& context);

}  // namespace unvex::commands
