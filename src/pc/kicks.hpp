#pragma once

// A turn rotates a piece's box, then shifts it by the first kick at which the piece fits, and fails if there is none.

#include <string_view>
#include <vector>

#include <unvex/pc/rules.hpp>

namespace unvex::pc {

struct Kick {
    Point shift;
    // Even if the corners alone would make the T-spin a mini.
    bool makes_full_spin = false;
};

// Jstris adds half turns to SRS. TETR.IO has others, and changes the kicks of the I.
enum class KickName : std::uint8_t { srs, jstris, tetrio };

inline constexpr std::array<std::string_view, 3> kick_names{"srs", "jstris", "tetrio"};

class Kicks {
public:
    // No shift is longer in either direction.
    static constexpr int longest = 3;

    // With no turns at all.
    Kicks() = default;
    explicit Kicks(KickName name);

    [[nodiscard]] std::span<const Kick> of(Piece piece, unsigned from, unsigned to) const {
        return lists_[id(piece)][from][to];
    }
    [[nodiscard]] std::vector<Kick>& of(Piece piece, unsigned from, unsigned to) { return lists_[id(piece)][from][to]; }
    [[nodiscard]] bool has_half_turns() const;
    void drop_half_turns();

private:
    PerPiece<std::array<std::array<std::vector<Kick>, orientation_count>, orientation_count>> lists_;
};

}  // namespace unvex::pc
