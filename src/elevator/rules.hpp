#pragma once

// The puzzle of Advent of Code 2016, day 11. An elevator starts on floor 1, and moves one floor at a time with at least
// one item. A floor is safe if it has no generator, or each chip on it has its own generator there. Every floor must be
// safe after each move, and every item must reach the top.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace unvex::elevator {

inline constexpr unsigned usual_floors = 4;
inline constexpr unsigned usual_capacity = 2;
inline constexpr unsigned most_floors = 9;
inline constexpr std::size_t most_elements = 1'000'000;

// Where an item is that does not exist.
inline constexpr std::uint8_t nowhere = 0;

struct Element {
    std::string name;
    // Their floors, from 1.
    std::uint8_t generator = nowhere;
    std::uint8_t chip = nowhere;
};

struct Puzzle {
    std::vector<Element> elements;
    unsigned floors = usual_floors;
    unsigned capacity = usual_capacity;
};

enum class Part : std::uint8_t { one = 1, two = 2 };

// Part 2 has this many more pairs on floor 1.
inline constexpr unsigned extra_pairs = 2;

// Those are called elerium and dilithium, with a number if the name is taken.
[[nodiscard]] Puzzle puzzle_of(Part part, Puzzle puzzle);

struct Item {
    std::uint32_t element;
    bool is_chip;
};

// The loads of all moves share one list, since a plan can have millions.
class Plan {
public:
    struct Move {
        unsigned to_floor;
        std::span<const Item> load;
    };

    [[nodiscard]] std::size_t size() const { return stops_.size(); }

    [[nodiscard]] Move operator[](std::size_t move) const {
        const std::size_t first = move == 0 ? 0 : stops_[move - 1].end;
        return {stops_[move].floor, std::span{items_}.subspan(first, stops_[move].end - first)};
    }

    void load(Item item) { items_.push_back(item); }
    void move_to(unsigned floor) { stops_.push_back({static_cast<std::uint32_t>(items_.size()), floor}); }

private:
    struct Stop {
        std::uint32_t end;
        unsigned floor;
    };

    std::vector<Stop> stops_;
    std::vector<Item> items_;
};

}  // namespace unvex::elevator
