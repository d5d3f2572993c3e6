#pragma once

// The best published scores, for comparison alone: no search reads them. Up to 6 ones they are the proved values of
// OEIS A337663. The rest are from Al Zimmermann's contest of 2022, as J.-C. Meyrignac listed them in January 2023.

#include <array>
#include <optional>

namespace unvex::stones {

inline constexpr unsigned most_ones_published = 32;

[[nodiscard]] constexpr std::optional<unsigned> published_score(unsigned ones) {
    constexpr std::array<unsigned, most_ones_published> scores{1,   16,  28,  38,  49,  60,  71,  80,  90,  99,  109,
                                                               118, 126, 138, 149, 158, 166, 176, 181, 191, 201, 207,
                                                               212, 220, 230, 234, 243, 255, 265, 273, 277, 282};
    return ones >= 1 && ones <= scores.size() ? std::optional{scores[ones - 1]} : std::nullopt;
}

}  // namespace unvex::stones
