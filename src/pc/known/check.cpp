#include <unvex/pc/known/check.hpp>

#include <unvex/core/errors.hpp>

namespace unvex::pc {

std::vector<Pose> checked_poses(std::span<const Placement> placements, Queue queue, unsigned length, const Task& task) {
    const auto require = [](bool holds, const char* otherwise) {
        if (!holds) throw InternalError{std::string{"a solution failed its check: "} + otherwise};
    };
    std::vector<Piece> waiting(length);
    for (unsigned place = 0; place < length; ++place) waiting[place] = piece_at(queue, length, place);
    Stack stack{task.filled};
    std::uint64_t used = 0;
    std::vector<Pose> poses;
    for (const Placement& placement : placements) {
        const auto piece = std::ranges::find(waiting, placement.piece);
        require(piece != waiting.end() && piece - waiting.begin() <= (task.play.hold ? 1 : 0),
                "a piece is not at hand");
        waiting.erase(piece);
        const std::optional<Landing> landing = landing_of(placement, stack, task.play.movement);
        require(landing.has_value(), "a piece cannot get to its place");
        if (landing) poses.push_back(landing->pose);
        stack.fill(placement.cells);
        used |= bits_of(placement.cells);
    }
    require((used & ~task.margin) == task.required, "it fills the wrong cells");
    return poses;
}

}  // namespace unvex::pc
