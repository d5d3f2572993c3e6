#pragma once

// How a piece can come to rest in a place, found by taking its moves back one at a time. It is the checkers' opinion,
// and shares nothing with the masks of placements.hpp. It also serves where those do not: tall fields, and spins.

#include <unvex/pc/kicks.hpp>
#include <unvex/pc/stack.hpp>

namespace unvex::pc {

enum class Spin : std::uint8_t { none, mini, full };

// What pieces may do. From `t_spin` on, the T must spin and the others drop straight: in any way, with a clear, or in
// full with at least one, two or three lines.
enum class Drop : std::uint8_t {
    soft,
    hard,
    t_soft,
    t_spin,
    t_spin_clear,
    t_spin_single,
    t_spin_double,
    t_spin_triple
};

struct Movement {
    Kicks kicks{KickName::srs};
    Drop drop = Drop::soft;

    [[nodiscard]] bool may_soft_drop(Piece piece) const {
        return drop == Drop::soft || (drop != Drop::hard && piece == Piece::T);
    }
    [[nodiscard]] bool must_spin(Piece piece) const { return piece == Piece::T && drop >= Drop::t_spin; }
};

// In a stack as it is now. The kicks must outlive it.
class Approach {
public:
    Approach(const Stack& stack, const Kicks& kicks) : stack_{stack}, top_{stack.height()}, kicks_{kicks} {}

    [[nodiscard]] bool can_hard_drop(Pose pose) const { return rests(pose) && drops_straight(pose); }
    [[nodiscard]] bool can_soft_drop(Pose pose) const { return rests(pose) && can_reach(pose); }

    // The best with which a T can end there.
    [[nodiscard]] Spin spin_into(Pose pose) const;

private:
    [[nodiscard]] bool fits(Pose pose) const;
    [[nodiscard]] bool rests(Pose pose) const;
    [[nodiscard]] bool drops_straight(Pose pose) const;
    [[nodiscard]] bool can_reach(Pose goal) const;

    template <typename Visit>
    void for_each_turn_into(Pose pose, const Visit& visit) const;

    Stack stack_;
    int top_;
    const Kicks& kicks_;
};

struct Landing {
    // In the stack without its full rows.
    Pose pose;
    bool needs_soft_drop;
    Spin spin;
    int lines_cleared;
};

enum class Spins : bool { as_needed, always };

// The best way to make a placement on a stack that still has its full rows, if the movement allows one.
[[nodiscard]] std::optional<Landing> landing_of(const Placement& placement, const Stack& stack,
                                                const Movement& movement, Spins spins = Spins::as_needed);

}  // namespace unvex::pc
