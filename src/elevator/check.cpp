#include <unvex/elevator/check.hpp>

#include <unvex/core/errors.hpp>

namespace unvex::elevator {
namespace {

void require(bool holds, const char* otherwise) {
    if (!holds) throw InternalError{std::string{"the plan "} + otherwise};
}

}  // namespace

Replay::Replay(const Puzzle& puzzle) : puzzle_{puzzle} {
    for (const Element& element : puzzle.elements) {
        floors_.push_back({element.generator, element.chip});
        count(floors_.size() - 1, 1);
    }
    for (unsigned floor = 1; floor <= puzzle.floors; ++floor) require_safety(floor);
}

void Replay::count(std::size_t element, int change) {
    const auto [generator, chip] = floors_[element];
    generators_[generator] += change;
    chips_alone_[chip] += chip == generator ? 0 : change;
}

void Replay::require_safety(unsigned floor) const {
    require(generators_[floor] == 0 || chips_alone_[floor] == 0, "fries a chip");
}

void Replay::apply(Plan::Move move) {
    require(move.to_floor + 1 == elevator_ || move.to_floor == elevator_ + 1, "does not move one floor");
    require(move.to_floor >= 1 && move.to_floor <= puzzle_.floors, "leaves the building");
    require(!move.load.empty() && move.load.size() <= puzzle_.capacity, "has an empty or too heavy load");
    for (const Item item : move.load) {
        require(item.element < floors_.size() && floor_of(item) == elevator_, "takes an item that is not there");
        count(item.element, -1);
        floors_[item.element][item.is_chip ? 1 : 0] = static_cast<std::uint8_t>(move.to_floor);
        count(item.element, 1);
    }
    require_safety(elevator_);
    require_safety(move.to_floor);
    elevator_ = move.to_floor;
}

void Replay::require_goal() const {
    for (const auto& pair : floors_) {
        for (const unsigned floor : pair) require(floor == nowhere || floor == puzzle_.floors, "leaves an item behind");
    }
}

void check_plan(const Puzzle& puzzle, const Plan& plan) {
    Replay replay{puzzle};
    for (std::size_t move = 0; move < plan.size(); ++move) replay.apply(plan[move]);
    replay.require_goal();
}

}  // namespace unvex::elevator
