#pragma once

#include <span>
#include <string>

#include <unvex/picture/figure.hpp>

namespace unvex::picture {

struct Bar {
    std::string label;
    // From 0 to 1.
    double share;
    std::string text;
};

[[nodiscard]] Drawing bars(std::span<const Bar> bars, std::string description);

struct CurvePoint {
    double x;
    double y;
};

// A value that holds from each point to the next, from x = 0 to the last point. In a film, a cursor runs along it.
[[nodiscard]] Drawing step_curve(std::span<const CurvePoint> points, std::string_view x_name, std::string_view y_name);

}  // namespace unvex::picture
