#include <unvex/hex/play/weights.hpp>

#include <algorithm>
#include <cmath>

namespace unvex::hex {

// The first two were fitted on generated problems, as a weight at width 20 and a power of the width.
std::array<Weights, 3> starting_weights(int board_width) {
    const auto at_width = [&](const Weights& weights, Weights::Logarithms powers) {
        for (double& power : powers) power *= std::log(board_width / 20.0);
        return scaled(weights, powers);
    };
    const Weights for_short{{72, 14, 94, 3, 1.5F, 20, 14, 7, 20, 0.7F, 60, 3, 2.3F, 1.1F}};
    const Weights for_clearing{{70, 5, 25, 30, 1.5F, 5, 6, 3, 8, 5, 10, 10, 0.35F, 1.5F}};
    return {at_width({}, {-0.5, -0.1, -0.5, -0.2, 0.4, -0.5, -0.35, -0.1, -0.3, 0, 0.6, 0.3, 0.3, 0.4}),
            at_width(for_short, {-0.2, 0.1, 0.1, 0.3, 0.5, 0.1, -0.5, -0.5, -0.4, 0, 0.6, 0, 0.5, 0.3}), for_clearing};
}

Weights::Logarithms noise(double spread, Random& random) {
    Weights::Logarithms logarithms;
    for (double& part : logarithms) part = spread * 2 * (fraction(random) + fraction(random) + fraction(random) - 1.5);
    return logarithms;
}

Weights scaled(Weights weights, const Weights::Logarithms& logarithms) {
    constexpr float furthest = 50;
    const Weights usual;
    for (std::size_t name = 0; name < Weights::count; ++name) {
        weights.values[name] = std::clamp(weights.values[name] * static_cast<float>(std::exp(logarithms[name])),
                                          usual.values[name] / furthest, usual.values[name] * furthest);
    }
    return weights;
}

}  // namespace unvex::hex
