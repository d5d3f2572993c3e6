#include <unvex/elevator/rules.hpp>

#include <algorithm>

namespace unvex::elevator {

Puzzle puzzle_of(Part part, Puzzle puzzle) {
    if (part == Part::one) return puzzle;
    for (const std::string usual : {"elerium", "dilithium"}) {
        std::string name = usual;
        for (unsigned number = 2; std::ranges::count(puzzle.elements, name, &Element::name) > 0; number *= 2) {
            name = usual + std::to_string(number);
        }
        puzzle.elements.push_back({name, 1, 1});
    }
    return puzzle;
}

}  // namespace unvex::elevator
