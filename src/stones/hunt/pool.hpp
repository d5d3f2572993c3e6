#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include <unvex/core/random.hpp>
#include <unvex/stones/rules.hpp>

namespace unvex::stones {

// The best boards of a hunt, each of another placement, for all its threads.
class Pool {
public:
    // Calls on_better(board), one thread at a time, with all the ones on the board.
    Pool(unsigned ones, std::function<void(const Board&)> on_better) : ones_{ones}, on_better_{std::move(on_better)} {}

    [[nodiscard]] unsigned best() const { return best_; }

    // The board has only ones that a number touches.
    void add(const Board& board);

    // The better ones more often.
    [[nodiscard]] std::optional<Board> draw(Random& random);

    // From the highest score down, with all their ones. No thread may be adding.
    [[nodiscard]] std::vector<Board> boards() const;

private:
    struct Member {
        Board board;
        Board placement;
    };

    [[nodiscard]] Board whole(const Board& board) const;

    unsigned ones_;
    std::function<void(const Board&)> on_better_;
    std::mutex mutex_;
    std::vector<Member> members_;
    std::atomic<unsigned> best_ = 0;
};

}  // namespace unvex::stones
