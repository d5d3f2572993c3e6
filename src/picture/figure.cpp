#include <unvex/picture/figure.hpp>

namespace unvex::picture {

Markup Drawing::element(std::int64_t x, std::int64_t y) const {
    Markup svg;
    svg.add("<svg class='{}' x='{}' y='{}' width='{}' height='{}' ", kind, x, y, view.width, view.height);
    svg.add("viewBox='{} {} {} {}' data-cell='{}' ", view.x, view.y, view.width, view.height, cell);
    svg.add("role='img' aria-label='{}'>{}</svg>", description, shapes);
    return svg;
}

}  // namespace unvex::picture
