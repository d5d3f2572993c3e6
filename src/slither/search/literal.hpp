#pragma once

#include <cstdint>

#include <unvex/slither/lattice.hpp>

namespace unvex::slither {

// The variables of the search are the edges and the cells. `yes` is a line, or a cell inside the loop.
enum Value : std::uint8_t { unset, yes, no };

class Literal {
public:
    Literal() = default;
    constexpr Literal(Place place, unsigned value) : code_{2 * place + value - 1} {}

    [[nodiscard]] constexpr Place place() const { return code_ / 2; }
    [[nodiscard]] constexpr Value value() const { return static_cast<Value>((code_ & 1) + 1); }
    [[nodiscard]] bool is_line() const { return Lattice::is_edge(place()) && value() == yes; }
    [[nodiscard]] constexpr unsigned code() const { return code_; }
    [[nodiscard]] static constexpr Literal of_code(unsigned code) { return {code / 2, (code & 1) + 1}; }

    constexpr Literal operator~() const { return of_code(code_ ^ 1); }
    friend bool operator==(Literal, Literal) = default;

private:
    unsigned code_;
};

}  // namespace unvex::slither
