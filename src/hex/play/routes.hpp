#pragma once

// Remembers how the walker came to each plane of positions, so that the letters can be read back.

#include <algorithm>
#include <string>
#include <vector>

#include <unvex/core/errors.hpp>
#include <unvex/hex/play/lexicon.hpp>
#include <unvex/hex/play/piece.hpp>

namespace unvex::hex {

// The last legs of some routes, as a linked list.
using Route = std::uint32_t;
inline constexpr Route no_route = ~Route{0};

// A few commands within one row. Only the last may descend or lock.
struct Leg {
    enum class Kind : std::uint8_t { start, step, slide, letters };

    Kind kind;
    // For a start: its number.
    Route from;
    // For a step, or a slide of one or more.
    Command command = Command::west;
    // For letters: how many of the stem's last.
    Lexicon::Stem stem = Lexicon::no_stem;
    std::uint16_t letters = 0;
};

template <typename Row>
class Routes {
public:
    struct Reading {
        std::size_t start;
        std::string letters;
    };

    void clear() { links_.clear(); }
    [[nodiscard]] std::size_t bytes() const { return links_.size() * sizeof(Link); }

    // A leg that ends at these positions, in front of other routes that are as good.
    Route add(const Plane<Row>& ends, const Leg& leg, Route others) {
        links_.push_back({ends, leg, others});
        return static_cast<Route>(links_.size() - 1);
    }

    // For a route whose last command locks the unit at this one position.
    [[nodiscard]] Reading read(Route route, const Plane<Row>& lock, int row, const Piece<Row>& piece,
                               const Lexicon& lexicon) const {
        std::string letters;
        Plane<Row> position = lock;
        const auto undo = [&](char letter) {
            const Command command = command_of(letter).value_or(Command::west);
            if (!letters.empty()) position = piece.before(position, is_descent(command) ? --row : row, command);
            letters += letter;
        };
        const Leg* leg = leg_to(position, route);
        while (leg->kind != Leg::Kind::start) {
            const std::string_view text = lexicon.text_of(leg->stem);
            std::for_each_n(text.rbegin(), leg->letters, undo);
            if (leg->kind != Leg::Kind::letters) undo(letters_of(leg->command).front());
            const Leg* earlier = leg_to(position, leg->from);
            if (earlier != nullptr) leg = earlier;  // else the slide was longer
            if (!position) throw InternalError{"the player lost the way back from a lock"};
        }
        std::ranges::reverse(letters);
        return {leg->from, std::move(letters)};
    }

private:
    struct Link {
        Plane<Row> ends;
        Leg leg;
        Route others;
    };

    [[nodiscard]] const Leg* leg_to(const Plane<Row>& position, Route route) const {
        while (route != no_route && !(links_[route].ends & position)) route = links_[route].others;
        return route == no_route ? nullptr : &links_[route].leg;
    }

    std::vector<Link> links_;
};

}  // namespace unvex::hex
