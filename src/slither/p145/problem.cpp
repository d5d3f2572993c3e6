#include <unvex/slither/p145/problem.hpp>

#include <algorithm>

namespace unvex::slither::p145 {

unsigned ones_in(const Puzzle& board) {
    return static_cast<unsigned>(std::ranges::count(board.clues, 1));
}

std::string output_of(const Puzzle& board) {
    std::string text;
    for (unsigned cell = 0; cell < size.cells(); ++cell) {
        text += board.clues[cell] == no_clue ? ' ' : static_cast<char>('0' + board.clues[cell]);
        if ((cell + 1) % size.cols == 0) text += '\n';
    }
    return text;
}

}  // namespace unvex::slither::p145
