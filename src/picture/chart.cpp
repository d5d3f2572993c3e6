#include <unvex/picture/chart.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace unvex::picture {
namespace {

constexpr int plot_width = 440;
constexpr int plot_height = 150;

// One, two or five times a power of ten, which parts the range in at most five.
double tick_for(double range) {
    const double power = std::pow(10, std::floor(std::log10(range / 5)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power * 5 >= range) return factor * power;
    }
    return 10 * power;
}

std::string tick_text(double value) {
    if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
    return value >= 1e4 ? fmt::format("{:g}k", value / 1e3) : fmt::format("{:g}", value);
}

}  // namespace

Drawing bars(std::span<const Bar> bars, std::string description) {
    constexpr int pitch = 26;
    constexpr int full = 200;
    std::int64_t indent = 0;
    for (const Bar& bar : bars) indent = std::max(indent, 9 * std::min<std::int64_t>(std::ssize(bar.label), 24) + 10);
    Drawing drawing{"bars", std::move(description), {-indent, 0, indent + full + 190, pitch * std::ssize(bars)}};
    for (int top = 0; const Bar& bar : bars) {
        drawing.shapes.add("<text class='label' x='-8' y='{}'>{}</text>", top + 17, bar.label);
        drawing.shapes.add("<rect class='track' y='{}' width='{}' height='16' rx='3'/>", top + 4, full);
        drawing.shapes.add("<rect class='bar' y='{}' width='{}' height='16' rx='3'/>", top + 4, full * bar.share);
        drawing.shapes.add("<text x='{}' y='{}'>{}</text>", full + 8, top + 17, bar.text);
        top += pitch;
    }
    return drawing;
}

Drawing step_curve(std::span<const CurvePoint> points, std::string_view x_name, std::string_view y_name) {
    const double width = std::max(points.back().x, 1e-3);
    const double highest = std::ranges::max(points, {}, &CurvePoint::y).y;
    const double y_tick = std::max(1.0, tick_for(std::max(highest, 1.0)));
    const int y_ticks = static_cast<int>(highest / y_tick) + 1;
    const auto x_of = [&](double x) { return x / width * plot_width; };
    const auto y_of = [&](double y) { return plot_height * (1 - y / (y_tick * y_ticks)); };

    Drawing drawing{"curve",
                    fmt::format("The {} rises to {} in {:.6g} {}", y_name, highest, points.back().x, x_name),
                    {-48, -26, plot_width + 68, plot_height + 66}};
    Markup& shapes = drawing.shapes;
    for (int tick = 0; tick <= y_ticks; ++tick) {
        const double y = y_of(tick * y_tick);
        shapes.add("<path class='rule' d='M0 {}h{}'/>", y, plot_width);
        shapes.add("<text class='label' x='-6' y='{}'>{}</text>", y + 4, tick_text(tick * y_tick));
    }
    const double x_tick = tick_for(width);
    for (int tick = 0; tick * x_tick <= width; ++tick) {
        shapes.add("<text class='middle' x='{}' y='{}'>{}</text>", x_of(tick * x_tick), plot_height + 16,
                   tick_text(tick * x_tick));
    }
    shapes.add("<text x='-40' y='-12'>{}</text>", y_name);
    shapes.add("<text class='middle' x='{}' y='{}'>{}</text>", plot_width / 2, plot_height + 34, x_name);

    Markup line;
    double drawn = -1;
    for (const CurvePoint& point : points) {
        // Steps finer than the screen would only add bytes.
        if (x_of(point.x) < drawn + 0.25 && &point != &points.back()) continue;
        drawn = x_of(point.x);
        line.add("H{}V{}", drawn, y_of(point.y));
    }
    shapes.add("<path class='area' d='M0 {}{}V{}z'/>", plot_height, line, plot_height);
    shapes.add("<path class='line' d='M0 {}{}'/>", plot_height, line);
    shapes.add("<path class='cursor' data-travel='{}' d='M0 0v{}'/>", plot_width, plot_height);
    return drawing;
}

}  // namespace unvex::picture
