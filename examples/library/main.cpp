// One call to each puzzle. The argument is the folder for pc's table, which is built there if it is missing.

#include <iostream>

#include <unvex/commands/pc_chance.hpp>
#include <unvex/elevator/formats.hpp>
#include <unvex/elevator/solve.hpp>
#include <unvex/hex/play/player.hpp>
#include <unvex/slither/solve.hpp>
#include <unvex/stones/score.hpp>

int main(int argc, char** argv) try {
    using namespace unvex;
    if (argc != 2) throw InputError{"usage: five_puzzles CACHE_FOLDER"};
    const Budget budget;

    const commands::ChanceAnswer chance = commands::pc_chance({"OTJLISO", "1", {}}, {budget, argv[1]});
    std::cout << "pc: " << chance.wins() << " of " << chance.query.sequences() << '\n';

    std::cout << "slither: " << slither::count_exactly(slither::Puzzle::blank({3, 3}), budget) << '\n';

    const std::vector<stones::Cell> ones{{0, 0}, {2, 2}};
    std::cout << "stones: " << stones::Scorer{budget}.best_board(ones).score() << '\n';

    const hex::Unit cell{.members = {{0, 0}}, .pivot = {0, 0}};
    const hex::Problem problem{
        .width = 5, .height = 5, .filled = {}, .units = {cell}, .source_length = 10, .seeds = {0}};
    const auto games = hex::play({&problem, 1}, {"ei!"}, {.seed = 0, .width = 4}, budget, ignore_progress);
    std::cout << "hex: " << games[0][0].verdict.locks << " units\n";

    const elevator::Puzzle building{elevator::read_pairs("21x1 31x1", elevator::usual_floors)};
    std::cout << "elevator: " << solve(building, elevator::Part::one, elevator::Detail::steps, budget).steps
              << " steps\n";
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
