#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <unvex/core/workers.hpp>
#include <unvex/pc/query.hpp>
#include <unvex/pc/table/table.hpp>

namespace unvex::pc {

// What to find besides the least cost.
struct Wanted {
    bool best_move = false;
    bool every_first_move = false;
    bool tree = false;
};

// A first move, and what the best play after it comes to.
struct FirstMove {
    Move move;
    // The cells that the piece fills, before any line is cleared.
    std::uint64_t cells;
    Cost cost;
    std::uint32_t wins;
};

struct Solution {
    Cost cost = 0;
    // None if no move gains anything, or the game is already over. If there is a tree, this is its first move.
    std::optional<FirstMove> best_move;
    // The moves that leave a field of the graph: the active piece's by ascending hash, then the held piece's.
    std::optional<std::vector<FirstMove>> first_moves;
    // Among equally good moves it takes the first in that same order, as Hydra does.
    std::optional<Tree> tree;
};

// The class of a field that a game can start from. Throws InputError with the reason for any other.
[[nodiscard]] Table::Entry find_start(const Table& table, Field field);

// Answers queries exactly, one at a time, and keeps its memory between them. Every move that it returns has passed
// the checker.
class Solver {
public:
    // For tests: either way alone gives the same answers.
    enum class Method : std::uint8_t { fastest, sweep, descent };

    explicit Solver(const Table& table, Method method = Method::fastest);
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    ~Solver();

    [[nodiscard]] Solution solve(const Query& query, Wanted wanted, Workers& workers);

    // Whether no sequence need fail. Often far quicker than solve().
    [[nodiscard]] bool is_certain(const Query& query, Workers& workers);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace unvex::pc
