#include <unvex/picture/sheet.hpp>

#include <algorithm>
#include <span>

#include <unvex/core/budget.hpp>
#include <unvex/core/text.hpp>

namespace unvex::picture {
namespace {

constexpr std::int64_t gap = 24;
constexpr std::int64_t line_height = 19;
constexpr std::int64_t usual_width = 1200;
constexpr std::int64_t narrowest_column = 220;

// SVG does not wrap text, so this does, going by the mean width of a letter.
class TextColumn {
public:
    TextColumn(Markup& svg, std::int64_t x, std::int64_t y, std::int64_t width)
        : svg_{svg}, x_{x}, y_{y}, width_{width} {}

    void add(std::string_view kind, std::string_view text) {
        constexpr std::int64_t letter_width = 9;
        const auto letters = static_cast<std::size_t>(width_ / letter_width);
        while (!text.empty()) {
            std::size_t end = text.size() <= letters ? text.size() : text.rfind(' ', letters);
            if (end == std::string_view::npos) end = std::min(text.size(), text.find(' '));
            add_line(kind, text.substr(0, end));
            text.remove_prefix(std::min(text.size(), end + 1));
        }
    }

    void add(const Link& link) {
        if (link.address.empty()) return;
        svg_.add("<a href='{}'>", link.address);
        add_line("link", link.text);
        svg_.add("</a>");
    }

    [[nodiscard]] std::int64_t bottom() const { return y_; }

private:
    void add_line(std::string_view kind, std::string_view line) {
        y_ += line_height;
        svg_.add("<text class='{}' x='{}' y='{}'>{}</text>", kind, x_, y_, line);
    }

    Markup& svg_;
    std::int64_t x_;
    std::int64_t y_;
    std::int64_t width_;
};

void add_note(Markup& html, std::string_view note, const Link& link) {
    if (note.empty() && link.address.empty()) return;
    html.add("<p class='note'>{} ", note);
    if (!link.address.empty()) {
        html.add("<a href='{}' target='_blank' rel='noreferrer'>{}</a>", link.address, link.text);
    }
    html.add("</p>");
}

void add_figures(Markup& html, std::span<const Figure> figures) {
    html.add("<div class='figures'>");
    for (const Figure& figure : figures) {
        html.add("<figure>");
        if (figure.viewer.empty()) {
            html.add("{}", figure.drawing.element());
        } else {
            html.add("<{} data-json='{}'>", figure.viewer, figure.data);
            html.add("{}{}</{}>", figure.drawing.element(), figure.extras, figure.viewer);
        }
        html.add("<figcaption>{}", figure.caption);
        add_note(html, figure.note, figure.link);
        html.add("</figcaption></figure>\n");
    }
    html.add("</div>");
}

}  // namespace

std::optional<Format> format_of_file(std::string_view name) {
    const std::string upper = upper_case(name);
    if (upper.ends_with(".SVG")) return Format::svg;
    return upper.ends_with(".HTML") || upper.ends_with(".HTM") ? std::optional{Format::html} : std::nullopt;
}

void Sheet::add(const std::function<Figure()>& draw) {
    if (figures_.size() == most_figures || bytes_ > most_megabytes * megabyte) {
        ++left_out_;
        return;
    }
    figures_.push_back(draw());
    bytes_ += figures_.back().bytes();
}

void Sheet::add_solution(const std::function<Figure()>& draw) {
    if (left_out_ == 0 && medium() == Medium::page) solutions_.push_back(draw());
}

void Sheet::clear() {
    *this = Sheet{format_};
}

std::string Sheet::text() const {
    if (format_ == Format::svg) return svg().text();
    return (format_ == Format::html ? html() : fragment()).text();
}

std::string Sheet::remark() const {
    return left_out_ == 0 ? note : note + " Not drawn: " + std::to_string(left_out_) + " more.";
}

Markup Sheet::svg() const {
    const auto width_of = [](const Figure& figure) { return std::max(figure.drawing.view.width, narrowest_column); };
    std::int64_t widest = 2 * narrowest_column;
    std::int64_t all = -gap;
    for (const Figure& figure : figures_) {
        widest = std::max(widest, width_of(figure));
        all += width_of(figure) + gap;
    }
    const std::int64_t width = std::max(widest, std::min(all, usual_width));

    Markup body;
    TextColumn head{body, gap, gap / 2, width};
    head.add("caption", title);
    head.add("note", remark());
    head.add(link);
    std::int64_t x = gap;
    std::int64_t top = head.bottom() + gap / 2;
    std::int64_t bottom = head.bottom();
    for (const Figure& figure : figures_) {
        if (x + width_of(figure) > gap + width) {
            x = gap;
            top = bottom + gap;
        }
        body.add("{}\n", figure.drawing.element(x, top));
        TextColumn text{body, x, top + figure.drawing.view.height, figures_.size() == 1 ? width : width_of(figure)};
        text.add("caption", figure.caption);
        text.add("note", figure.note);
        text.add(figure.link);
        bottom = std::max(bottom, text.bottom());
        x += width_of(figure) + gap;
    }

    Markup svg;
    svg.add("<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' ", width + 2 * gap, bottom + gap);
    svg.add("viewBox='0 0 {} {}'><title>{}</title>\n<style>", width + 2 * gap, bottom + gap, title);
    svg.add_asset("drawing.css").add("</style><rect width='100%' height='100%' fill='#fff'/>\n{}</svg>\n", body);
    return svg;
}

Markup Sheet::fragment() const {
    Markup html;
    html.add("<section class='sheet'>");
    if (!title.empty()) html.add("<h2>{}</h2>", title);
    add_note(html, remark(), link);
    add_figures(html, figures_);
    if (!solutions_.empty()) {
        html.add("<details class='solutions'><summary>Solutions</summary>");
        add_figures(html, solutions_);
        html.add("</details>");
    }
    html.add("</section>");
    return html;
}

Markup Sheet::html() const {
    Markup html;
    html.add(
        "<!DOCTYPE html>\n<html lang='en'><meta charset='utf-8'>\n"
        "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
        "<meta name='viewport' content='width=device-width, initial-scale=1'><link rel='icon' href='data:,'>\n"
        "<title>{}</title>\n<style>",
        title.empty() && !figures_.empty() ? figures_.front().caption : title);
    html.add_asset("drawing.css").add_asset("dark.css").add_asset("sheet.css");
    html.add("</style>\n<main>{}</main>\n", fragment());
    if (std::ranges::all_of(figures_, &std::string_view::empty, &Figure::viewer)) return html;
    for (const std::string_view script : {"film.js", "tape.js", "tree.js"}) {
        html.add("<script type='module'>").add_asset(script).add("</script>\n");
    }
    return html;
}

}  // namespace unvex::picture
