#pragma once

// What a puzzle draws. `web/viewers/drawing.css` gives the shapes their looks.

#include <string>
#include <string_view>

#include <unvex/core/errors.hpp>
#include <unvex/picture/markup.hpp>

namespace unvex::picture {

// An SVG file shows still drawings. In a page they can be stepped through.
enum class Medium : bool { still, page };

// Thrown for what cannot be drawn within a picture's limits. The answer itself still stands.
class TooLarge : public LimitError {
public:
    explicit TooLarge(const std::string& limit) : LimitError{"this is too large to draw: the limit is " + limit} {}
};

struct Drawing {
    struct Box {
        std::int64_t x = 0;
        std::int64_t y = 0;
        std::int64_t width = 0;
        std::int64_t height = 0;
    };

    // Its class in the style sheet.
    std::string_view kind;
    // For those who cannot see it.
    std::string description;
    Box view;
    // If it has square cells, their side. Cell (0, 0) starts at the origin, which lets an editor find the others.
    int cell = 0;
    Markup shapes{};

    // As an `svg` element, with its corner at this place in another.
    [[nodiscard]] Markup element(std::int64_t x = 0, std::int64_t y = 0) const;
};

struct Link {
    std::string_view text{};
    std::string address{};
};

struct Figure {
    Drawing drawing;
    std::string caption{};
    std::string note{};
    Link link{};
    // In a page: the element of `web/viewers` that moves the drawing, the JSON that it reads, and more that it holds.
    std::string_view viewer{};
    std::string data{};
    Markup extras{};

    [[nodiscard]] std::size_t bytes() const {
        return drawing.shapes.text().size() + link.address.size() + data.size() + extras.text().size();
    }
};

}  // namespace unvex::picture
