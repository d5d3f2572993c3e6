#include <unvex/pc/formats/fumen.hpp>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/comment.hpp>
#include <unvex/pc/formats/notation.hpp>

namespace unvex::pc {
namespace {

constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view colours = "_ILOZTJSX";
constexpr int cell_count = (Grid::rows + 1) * Field::width;
constexpr int no_difference = 8;
constexpr int unchanged_field = no_difference * cell_count + cell_count - 1;
constexpr int most_repeats = 63;
constexpr std::size_t longest_comment = 4095;
// A page repeats the comment before it at no cost in characters.
constexpr std::size_t most_comment_bytes = 64 * megabyte;
constexpr int comment_base = 96;

enum Flag : std::uint8_t { rises = 1, mirrors = 2, guideline_colours = 4, has_comment = 8, does_not_lock = 16 };

// From a stored rotation to an orientation, and also back.
constexpr std::array<unsigned, orientation_count> turned{2, 1, 0, 3};

Point cell_of(int index) {
    return {index % Field::width, Grid::rows - 1 - index / Field::width};
}

int colour_number(char colour) {
    return static_cast<int>(colours.find(colour));
}

// From the stored cell to the centre, by the piece and the orientation.
Point correction_of(Piece piece, unsigned orientation) {
    constexpr PerPiece<std::array<Point, orientation_count>> corrections{{
        {{{0, 0}, {0, 0}, {1, 0}, {0, -1}}},  // I
        {},
        {},
        {{{0, -1}, {0, 0}, {1, 0}, {1, -1}}},  // O
        {{{0, -1}, {-1, 0}, {0, 0}, {0, 0}}},  // S
        {},
        {{{0, -1}, {0, 0}, {0, 0}, {1, 0}}},  // Z
    }};
    return corrections[id(piece)][orientation];
}

class Reader {
public:
    explicit Reader(std::string data) : data_{std::move(data)} {}

    std::vector<Page> read() {
        while (pages_.empty() || place_ < data_.size()) {
            if (pages_.size() == most_pages) refuse(fmt::format("it has more than the limit of {} pages", most_pages));
            Page page;
            if (!pages_.empty()) {
                const Page& last = pages_.back();
                page = {last.left_behind(),
                        {},
                        comment_after(last.comment,
                                      last.locks && last.piece ? std::optional{last.piece->piece} : std::nullopt)};
            }
            repeats_ > 0 ? static_cast<void>(--repeats_) : read_field(page.grid);
            read_action(page);
            comment_bytes_ += page.comment.size();
            if (comment_bytes_ > most_comment_bytes) {
                refuse(fmt::format("its pages' comments pass the limit of {} MB", most_comment_bytes / megabyte));
            }
            pages_.push_back(std::move(page));
        }
        return std::move(pages_);
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        throw InputError{fmt::format("the fumen is broken on page {}, at character {} after the @: {}",
                                     pages_.size() + 1, place_, cause)};
    }

    int number(int length) {
        int value = 0;
        for (int shift = 0; shift < 6 * length; shift += 6) {
            if (place_ == data_.size()) refuse("it ends in the middle of the page");
            const std::size_t digit = digits.find(data_[place_++]);
            if (digit == std::string_view::npos) {
                refuse(in_quotes(data_.substr(place_ - 1, 1)) + " is no character of a fumen");
            }
            value |= static_cast<int>(digit) << shift;
        }
        return value;
    }

    void read_field(Grid& grid) {
        for (int index = 0; index < cell_count;) {
            const int run = number(2);
            if (run == unchanged_field && index == 0) repeats_ = number(1);
            const int end = index + run % cell_count + 1;
            if (end > cell_count) refuse("its cells run past the end of the field");
            for (; index < end; ++index) {
                const int colour = colour_number(grid[cell_of(index)]) + run / cell_count - no_difference;
                if (colour < 0 || colour >= std::ssize(colours)) refuse("a cell has no known colour");
                grid[cell_of(index)] = colours[static_cast<std::size_t>(colour)];
            }
        }
    }

    void read_action(Page& page) {
        const int action = number(3);
        const int flags = action / (32 * cell_count);
        if (const auto colour = static_cast<std::size_t>(action % 8); colour != 0) {
            Pose pose{
                all_pieces[piece_letters.find(colours[colour])], turned[static_cast<std::size_t>(action / 8 % 4)], {}};
            pose.centre = cell_of(action / 32 % cell_count) + correction_of(pose.piece, pose.orientation);
            if (!std::ranges::all_of(pose.cells(), Grid::contains)) refuse("its piece lies outside the field");
            page.piece = pose;
        }
        page.rises = (flags & rises) != 0;
        page.mirrors = (flags & mirrors) != 0;
        page.locks = (flags & does_not_lock) == 0;
        if ((flags & has_comment) == 0) return;
        const auto length = static_cast<std::size_t>(number(2));
        std::string text;
        while (text.size() < length) {
            for (int four = number(5), count = 0; count < 4; ++count, four /= comment_base) {
                text += static_cast<char>(' ' + four % comment_base);
            }
        }
        page.comment = unescaped(text.substr(0, length));
    }

    std::string data_;
    std::size_t place_ = 0;
    int repeats_ = 0;
    std::size_t comment_bytes_ = 0;
    std::vector<Page> pages_;
};

class Writer {
public:
    void add(const Page& page) {
        write_field(page.grid);
        const bool says_more = page.comment != comment_;
        const int flags = (page.rises ? rises : 0) | (page.mirrors ? mirrors : 0) |
                          (is_first_ ? guideline_colours : 0) | (says_more ? has_comment : 0) |
                          (page.locks ? 0 : does_not_lock);
        write(3, 32 * cell_count * flags + (page.piece ? code_of(*page.piece) : 0));
        if (says_more) write_comment(escaped(page.comment).substr(0, longest_comment));
        grid_ = page.left_behind();
        comment_ =
            comment_after(page.comment, page.locks && page.piece ? std::optional{page.piece->piece} : std::nullopt);
        is_first_ = false;
    }

    [[nodiscard]] std::string text() const {
        std::string text = "v115@" + data_.substr(0, 42);
        for (std::size_t place = 42; place < data_.size(); place += 47) text.append("?").append(data_, place, 47);
        return text;
    }

private:
    static int code_of(Pose pose) {
        const Point cell = pose.centre - correction_of(pose.piece, pose.orientation);
        return colour_number(letter_of(pose.piece)) + 8 * static_cast<int>(turned[pose.orientation]) +
               32 * ((Grid::rows - 1 - cell.y) * Field::width + cell.x);
    }

    void write(int length, int value) {
        for (; length > 0; --length, value >>= 6) data_ += digits[static_cast<std::size_t>(value & 63)];
    }

    void write_field(const Grid& grid) {
        const bool is_unchanged = grid == grid_;
        if (is_unchanged && repeats_ < most_repeats) {
            data_[repeats_place_] = digits[static_cast<std::size_t>(++repeats_)];
            return;
        }
        const auto difference_at = [&](int index) {
            const Point cell = cell_of(index);
            return grid[cell] == grid_[cell] ? 0 : colour_number(grid[cell]) - colour_number(grid_[cell]);
        };
        for (int first = 0, end = 0; first < cell_count; first = end) {
            const int difference = difference_at(first);
            while (end < cell_count && difference_at(end) == difference) ++end;
            write(2, cell_count * (difference + no_difference) + end - first - 1);
        }
        repeats_ = is_unchanged ? 0 : most_repeats;
        repeats_place_ = data_.size();
        if (is_unchanged) write(1, 0);
    }

    void write_comment(const std::string& text) {
        write(2, static_cast<int>(text.size()));
        for (std::size_t first = 0; first < text.size(); first += 4) {
            int four = 0;
            for (std::size_t place = std::min(first + 4, text.size()); place-- > first;) {
                four = four * comment_base + text[place] - ' ';
            }
            write(5, four);
        }
    }

    std::string data_;
    Grid grid_;
    std::string comment_;
    bool is_first_ = true;
    int repeats_ = most_repeats;
    std::size_t repeats_place_ = 0;
};

}  // namespace

bool has_fumen(std::string_view text) {
    return std::ranges::any_of(std::array{"115@", "115%40", "110@", "110%40"},
                               [&](const char* mark) { return text.find(mark) != std::string_view::npos; });
}

std::vector<Page> read_fumen(std::string_view text) {
    const std::string decoded = unescaped(text);
    const std::size_t mark = decoded.find("115@");
    if (mark == std::string::npos) {
        throw InputError{"only version 115 of fumen can be read: open it in a fumen editor and copy it again"};
    }
    if (has_fumen(decoded.substr(mark + 4))) throw InputError{"there are several fumens where one is expected"};
    std::string data = decoded.substr(mark + 4, decoded.find_first_of("&#\"',;>)]`", mark) - (mark + 4));
    std::erase_if(data,
                  [](char letter) { return letter == '?' || std::isspace(static_cast<unsigned char>(letter)) != 0; });
    return Reader{std::move(data)}.read();
}

std::string fumen_of(std::span<const Page> pages) {
    Writer writer;
    for (const Page& page : pages) writer.add(page);
    return writer.text();
}

}  // namespace unvex::pc
