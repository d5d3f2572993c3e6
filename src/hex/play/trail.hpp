#pragma once

#include <cstdint>
#include <optional>

#include <unvex/hex/rules.hpp>

namespace unvex::hex {

// The positions that a unit may have had in its row, as seen from where it is now. They follow from the commands alone,
// so one trail serves a whole plane of positions. It may hold too many, never too few: no path that it allows repeats.
//
// Each turn has ten bits, for four columns to the west and five to the east. The two end bits stand for all beyond.
class Trail {
public:
    // Nothing if the command, which is no descent, might repeat a position.
    [[nodiscard]] constexpr std::optional<Trail> after(Command command, unsigned period) const {
        const std::uint64_t bits = is_turn(command) ? turned(command, period) : stepped(command);
        if ((bits & here) != 0) return std::nullopt;
        return Trail{bits | here};
    }

    // The same for an unknown number of steps, at least one, to the west or the east.
    [[nodiscard]] constexpr std::optional<Trail> after_slide(Command command) const {
        std::uint64_t bits = stepped(command);
        for (unsigned columns = 1; columns < span; columns *= 2) {
            const std::uint64_t staying = west_ends * ((1U << (span - columns)) - 1);
            bits |= command == Command::east ? bits >> columns & staying : (bits & staying) << columns;
        }
        if ((bits & here) != 0) return std::nullopt;
        return Trail{bits | here};
    }

    constexpr Trail() = default;

private:
    static constexpr unsigned span = 10;
    static constexpr std::uint64_t here = 1U << 4;
    static constexpr std::uint64_t west_ends = 0x4'0100'4010'0401;
    static constexpr std::uint64_t east_ends = west_ends << (span - 1);

    constexpr explicit Trail(std::uint64_t bits) : bits_{bits} {}

    [[nodiscard]] constexpr std::uint64_t stepped(Command command) const {
        const std::uint64_t moved = command == Command::east ? (bits_ & ~west_ends) >> 1 : (bits_ & ~east_ends) << 1;
        return moved | (bits_ & (west_ends | east_ends));
    }

    [[nodiscard]] constexpr std::uint64_t turned(Command command, unsigned period) const {
        const unsigned all = span * period;
        const unsigned down = command == Command::clockwise ? span : all - span;
        return (bits_ >> down | bits_ << (all - down)) & ((std::uint64_t{1} << all) - 1);
    }

    std::uint64_t bits_ = here;
};

}  // namespace unvex::hex
