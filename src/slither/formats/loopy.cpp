// Loopy's game IDs: `COLSxROWSt0:BODY`.

#include <algorithm>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>
#include <unvex/slither/formats/cells.hpp>
#include <unvex/slither/formats/one_line.hpp>

namespace unvex::slither {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr unsigned longest_run = 26;

}  // namespace

// Without its colon, it must have a grid type: `10x10t0` is what a `#` leaves of a generator's seed.
bool is_loopy_id(std::string_view word) {
    const std::string head = upper_case(word.substr(0, word.find(':')));
    const bool marked =
        head.size() < word.size() || (head.find('X') != std::string::npos && head.find('T') != std::string::npos);
    return marked && !head.empty() && digits.find(head[0]) != std::string_view::npos &&
           head.find_first_not_of("0123456789XTDENH") == std::string::npos;
}

Puzzle read_loopy_id(std::string_view word) {
    const std::size_t colon = word.find(':');
    if (colon == std::string_view::npos) {
        throw InputError{"this holds settings or a seed for Loopy's generator, not a puzzle: copy its game ID"};
    }
    std::string head = upper_case(word.substr(0, colon));
    head.resize(std::min(head.size(), head.find('D')));
    const std::size_t type = std::min(head.size(), head.find('T'));
    if (type < head.size() && head.substr(type) != "T0") {
        throw InputError{"this Loopy game is not on a grid of squares"};
    }
    const Size turned = read_size(head.substr(0, type));
    return read_loopy_body(word.substr(colon + 1), {turned.cols, turned.rows});
}

Puzzle read_loopy_body(std::string_view body, Size size) {
    Puzzle puzzle = Puzzle::blank(size);
    std::size_t cell = 0;
    for (const char& letter : upper_case(body)) {
        if (letter >= 'A' && letter <= 'Z') {
            cell += static_cast<std::size_t>(letter - 'A') + 1;
        } else if (const Clue clue = read_clue({&letter, 1}, 0); cell++ < size.cells()) {
            puzzle.clues[cell - 1] = clue;
        }
    }
    if (cell != size.cells()) {
        throw InputError{fmt::format("the board has {} cells, but its description covers {}", size.cells(), cell)};
    }
    return puzzle;
}

std::string loopy_id_of(const Puzzle& puzzle) {
    if (puzzle.size.rows < 3 || puzzle.size.cols < 3) throw InputError{"Loopy takes no board smaller than 3x3"};
    std::string id = fmt::format("{}x{}t0:", puzzle.size.cols, puzzle.size.rows);
    unsigned run = 0;
    for (const Clue clue : puzzle.clues) {
        run = clue == no_clue ? run % longest_run + 1 : 0;
        if (run > 1) id.pop_back();
        id += run == 0 ? letter_of(clue) : static_cast<char>('a' + run - 1);
    }
    return id;
}

}  // namespace unvex::slither
