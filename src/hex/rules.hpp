#pragma once

// The game of the ICFP Programming Contest 2015. Row 0 is the top, and odd rows sit half a cell to the right.

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace unvex::hex {

struct Cell {
    int x = 0;
    int y = 0;

    auto operator<=>(const Cell&) const = default;
};

struct Unit {
    std::vector<Cell> members;
    Cell pivot;
};

struct Problem {
    std::int64_t id = 0;
    int width = 0;
    int height = 0;
    std::vector<Cell> filled;
    std::vector<Unit> units;
    std::size_t source_length = 0;
    // One game each. A seed may be listed twice.
    std::vector<std::uint32_t> seeds;
};

// In the order in which they are first listed.
[[nodiscard]] std::vector<std::uint32_t> distinct_seeds(const Problem& problem);

struct Solution {
    std::int64_t problem = 0;
    std::int64_t seed = 0;
    std::optional<std::string> tag;
    std::string commands;
};

// Distinct, not empty, and in the lower-case letters of commands.
using Phrases = std::vector<std::string>;

enum class Command : std::uint8_t { west, east, south_west, south_east, clockwise, counter_clockwise };

inline constexpr std::array all_commands{Command::west,       Command::east,      Command::south_west,
                                         Command::south_east, Command::clockwise, Command::counter_clockwise};

[[nodiscard]] constexpr std::size_t index_of(Command command) {
    return static_cast<std::size_t>(command);
}

[[nodiscard]] constexpr bool is_descent(Command command) {
    return command == Command::south_west || command == Command::south_east;
}

[[nodiscard]] constexpr bool is_turn(Command command) {
    return command >= Command::clockwise;
}

[[nodiscard]] constexpr std::string_view letters_of(Command command) {
    return std::array<std::string_view, 6>{
        "p'!.03", "bcefy2", "aghij4", "lmno5 ", "dqrvz1", "kstuwx"}[index_of(command)];
}

[[nodiscard]] constexpr char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

// For a letter in lower case.
[[nodiscard]] inline std::optional<Command> command_of(char letter) {
    static constexpr auto table = [] {
        std::array<std::optional<Command>, 256> commands{};
        for (const Command command : all_commands) {
            for (const char known : letters_of(command)) commands[static_cast<unsigned char>(known)] = command;
        }
        return commands;
    }();
    return table[static_cast<unsigned char>(letter)];
}

[[nodiscard]] constexpr bool is_skipped(char letter) {
    return letter == '\t' || letter == '\n' || letter == '\r';
}

// From the pivot, in axial coordinates, which are the same on odd and even rows.
struct Offset {
    int q = 0;
    int r = 0;

    auto operator<=>(const Offset&) const = default;
};

[[nodiscard]] constexpr Cell operator+(Cell cell, Offset offset) {
    return {cell.x - (cell.y >> 1) + offset.q + ((cell.y + offset.r) >> 1), cell.y + offset.r};
}

struct Position {
    Cell pivot;
    // Clockwise from the spawn, below the period.
    unsigned turn = 0;
};

// A unit as it enters the board.
struct Shape {
    Cell spawn;
    // Its members after each clockwise turn, until they repeat.
    std::vector<std::vector<Offset>> turns;

    [[nodiscard]] unsigned period() const { return static_cast<unsigned>(turns.size()); }

    // Whether or not the result is valid.
    [[nodiscard]] Position after(Position from, Command command) const {
        static constexpr std::array<Offset, 6> steps{{{-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {0, 0}, {0, 0}}};
        const unsigned next = from.turn + 1 == period() ? 0 : from.turn + 1;
        const unsigned previous = (from.turn == 0 ? period() : from.turn) - 1;
        const unsigned turned = command == Command::clockwise ? next : previous;
        return {from.pivot + steps[index_of(command)], is_turn(command) ? turned : from.turn};
    }
};

[[nodiscard]] Shape shape_of(const Unit& unit, int board_width);

// The order in which a game's units come.
class Source {
public:
    Source(std::uint32_t seed, std::size_t units) : state_{seed}, units_{units} {}

    [[nodiscard]] std::size_t next() {
        const std::size_t unit = (state_ >> 16 & 0x7fff) % units_;
        state_ = state_ * 1103515245 + 12345;
        return unit;
    }

private:
    std::uint32_t state_;
    std::size_t units_;
};

// For a lock that clears `rows`, after one that cleared `rows_before`.
[[nodiscard]] constexpr std::int64_t move_score(std::int64_t cells, std::int64_t rows, std::int64_t rows_before) {
    const std::int64_t points = cells + 100 * rows * (rows + 1) / 2;
    return points + (rows_before > 1 ? (rows_before - 1) * points / 10 : 0);
}

// For each occurrence of a phrase, and once more for the first.
inline constexpr int points_per_letter = 2;
inline constexpr int phrase_bonus = 300;

}  // namespace unvex::hex
