#include <unvex/hex/play/weights.hpp>

#include <algorithm>
#include <cmath>

namespace unvex::hex {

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
