#pragma once

#include <cstdint>
#include <random>
#include <utility>

namespace unvex {

// Unlike the standard distributions, these give the same results for a seed in every library.
using Random = std::mt19937_64;

// One of a seed's independent streams.
[[nodiscard]] inline Random random_stream(std::uint64_t seed, std::uint64_t stream) {
    std::seed_seq words{seed & 0xffffffff, seed >> 32, stream & 0xffffffff, stream >> 32};
    return Random{words};
}

// From `least` to `most`.
inline unsigned between(unsigned least, unsigned most, Random& random) {
    return least + static_cast<unsigned>(random() % (most - least + 1));
}

// Above 0 and up to 1.
inline double fraction(Random& random) {
    return static_cast<double>((random() >> 11) + 1) * 0x1p-53;
}

template <typename Elements>
void shuffle(Elements& elements, Random& random) {
    for (std::size_t count = elements.size(); count > 1; --count) {
        std::swap(elements[count - 1], elements[random() % count]);
    }
}

}  // namespace unvex
