#pragma once

// The figures of one answer, as a file or as part of a page.

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <unvex/picture/figure.hpp>

namespace unvex::picture {

// A fragment is for a page that has the viewers and their style sheets already.
enum class Format : std::uint8_t { svg, html, fragment };

inline constexpr std::array<std::string_view, 3> format_names{"svg", "html", "fragment"};

// By the ending of its name, in any letter case.
[[nodiscard]] std::optional<Format> format_of_file(std::string_view name);

class Sheet {
public:
    static constexpr std::size_t most_figures = 2000;
    static constexpr std::size_t most_megabytes = 16;

    explicit Sheet(Format format) : format_{format} {}

    std::string title;
    std::string note;
    Link link;

    [[nodiscard]] Medium medium() const { return format_ == Format::svg ? Medium::still : Medium::page; }
    [[nodiscard]] bool empty() const { return figures_.empty() && title.empty(); }
    [[nodiscard]] std::size_t left_out() const { return left_out_; }

    // Past either limit, a figure is only counted.
    void add(const std::function<Figure()>& draw);
    // A page keeps these folded away, and prints them on paper of their own. An SVG file has none.
    void add_solution(const std::function<Figure()>& draw);
    void clear();

    [[nodiscard]] std::string text() const;

private:
    [[nodiscard]] std::string remark() const;
    [[nodiscard]] Markup svg() const;
    [[nodiscard]] Markup fragment() const;
    [[nodiscard]] Markup html() const;

    Format format_;
    std::vector<Figure> figures_;
    std::vector<Figure> solutions_;
    std::size_t bytes_ = 0;
    std::size_t left_out_ = 0;
};

}  // namespace unvex::picture
