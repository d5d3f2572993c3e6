#include <unvex/stones/hunt/pool.hpp>

#include <algorithm>
#include <cmath>

#include <unvex/stones/check.hpp>

namespace unvex::stones {
namespace {

constexpr std::size_t most_members = 64;

}  // namespace

Board Pool::whole(const Board& board) const {
    Board with_all = with_spare_ones(board, ones_);
    check_board(with_all);
    return with_all;
}

void Pool::add(const Board& board) {
    const Board placement = board.ones.empty() ? board : canonical({board.ones, {}});
    const std::scoped_lock lock{mutex_};
    if (board.score() > best_) {
        on_better_(whole(board));
        best_ = board.score();
    }
    const auto same = std::ranges::find(members_, placement, &Member::placement);
    if (same != members_.end() && same->board.score() > board.score()) return;
    if (same != members_.end()) members_.erase(same);
    const auto score_of = [](const Member& member) { return member.board.score(); };
    members_.insert(std::ranges::lower_bound(members_, board.score(), std::greater{}, score_of), {board, placement});
    if (members_.size() > most_members) members_.pop_back();
}

std::optional<Board> Pool::draw(Random& random) {
    const std::scoped_lock lock{mutex_};
    if (members_.empty()) return std::nullopt;
    return members_[static_cast<std::size_t>(std::pow(1 - fraction(random), 2) * static_cast<double>(members_.size()))]
        .board;
}

std::vector<Board> Pool::boards() const {
    std::vector<Board> boards(members_.size());
    std::ranges::transform(members_, boards.begin(), [&](const Member& member) { return whole(member.board); });
    return boards;
}

}  // namespace unvex::stones
