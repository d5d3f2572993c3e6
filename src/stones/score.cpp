#include <unvex/stones/score.hpp>

#include <unvex/stones/check.hpp>

namespace unvex::stones {

Board Scorer::best_board(std::span<const Cell> ones) {
    const auto keep = [this](const Board& board) {
        if (board.path.size() > best_path_.size() || board.path < best_path_) best_path_ = board.path;
    };
    Board board{{ones.begin(), ones.end()}, {}};
    for (const Swarm::Lanes lanes : {Swarm::Lanes::narrow, Swarm::Lanes::wide}) {
        std::unique_ptr<Swarm>& swarm = swarms_[static_cast<std::size_t>(lanes)];
        if (!swarm) swarm = Swarm::make(lanes, true, keep, budget_);
        best_path_.clear();
        swarm->reset(0, highest_number);
        swarm->add(board, 0);
        if (swarm->finish()) break;
    }
    board.path = best_path_;
    check_board(board);
    return board;
}

}  // namespace unvex::stones
