#include <algorithm>
#include <iostream>
#include <string>

#include <unvex/search/ida_star.hpp>

#include "tiles.hpp"

int main(int argc, char** argv) try {
    const std::string digits = argc > 1 ? argv[1] : "5134920ad687ebfc";
    if (!std::ranges::is_permutation(digits, std::string{"0123456789abcdef"})) {
        throw std::invalid_argument{"give the digits 0 to f, row by row, with 0 for the gap"};
    }
    // Half of all boards have no solution.
    const unvex::Budget budget{.deadline = unvex::Clock::now() + std::chrono::minutes{1}};
    const auto [cost, path, statistics] = unvex::search::ida_star(Tiles{}, board_of(digits), budget);

    std::cout << cost.value_or(0) << " moves:";
    for (std::size_t move = 1; move < path.size(); ++move) {
        const Board changed = path[move - 1] ^ path[move];
        std::cout << ' ' << (changed >> std::countr_zero(changed) / 4 * 4 & 15);
    }
    std::cout << '\n' << statistics.expanded << " boards expanded\n";
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
