#pragma once

#include <array>

#include <unvex/elevator/rules.hpp>

namespace unvex::elevator {

// Carries the named items about. Its methods throw CheckFailure when a rule is broken.
class Replay {
public:
    // The puzzle must outlive it.
    explicit Replay(const Puzzle& puzzle);

    [[nodiscard]] unsigned elevator() const { return elevator_; }
    [[nodiscard]] unsigned floor_of(Item item) const { return floors_[item.element][item.is_chip ? 1 : 0]; }

    void apply(Plan::Move move);
    void require_goal() const;

private:
    void count(std::size_t element, int change);
    void require_safety(unsigned floor) const;

    const Puzzle& puzzle_;
    // Of each generator and its chip.
    std::vector<std::array<std::uint8_t, 2>> floors_;
    unsigned elevator_ = 1;
    // On each floor.
    std::array<std::int64_t, most_floors + 1> generators_{};
    std::array<std::int64_t, most_floors + 1> chips_alone_{};
};

void check_plan(const Puzzle& puzzle, const Plan& plan);

}  // namespace unvex::elevator
