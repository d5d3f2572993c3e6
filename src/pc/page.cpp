#include <unvex/pc/page.hpp>

#include <set>

#include <fmt/core.h>

#include <unvex/pc/formats/notation.hpp>

namespace unvex::pc {
namespace {

// Tries each piece that can be played next. Whether the rest can be depends only on the cells that are filled.
class Gluer {
public:
    Gluer(const Grid& grid, const Movement& movement, const Budget& budget)
        : grid_{grid}, movement_{movement}, budget_{budget} {
        grid.for_each_filled([&](Point cell, char colour) {
            if (colour == grey_cell) build_.field[cell] = colour;
        });
    }

    std::optional<Build> run() { return extend(build_.field.stack()) ? std::optional{build_} : std::nullopt; }

private:
    bool try_at(Pose pose, const Stack& stack) {
        if (!std::ranges::all_of(pose.cells(), Grid::contains)) return false;
        const Placement placement{pose.piece, stack.raised(pose.cells())};
        const auto has_colour = [&](Point cell) {
            return Grid::contains(cell) && grid_[cell] == letter_of(pose.piece);
        };
        if (!std::ranges::all_of(placement.cells, has_colour) || !landing_of(placement, stack, movement_)) return false;
        Stack next = stack;
        next.fill(placement.cells);
        build_.placements.push_back(placement);
        if (extend(next)) return true;
        build_.placements.pop_back();
        return false;
    }

    bool extend(const Stack& stack) {
        if (stack == whole_) return true;
        if (!tried_.insert(stack).second) return false;
        budget_.check();
        budget_.require_memory(tried_.size() * 2 * sizeof(Stack), "gluing");
        bool is_done = false;
        grid_.for_each_filled([&](Point cell, char colour) {
            if (stack.is_filled(cell)) return;
            const Point centre = stack.lowered({cell, cell, cell, cell})[0];
            for (unsigned orientation = 0; orientation < orientation_count && !is_done; ++orientation) {
                is_done = try_at({all_pieces[piece_letters.find(colour)], orientation, centre}, stack);
            }
        });
        return is_done;
    }

    const Grid& grid_;
    Stack whole_ = grid_.stack();
    const Movement& movement_;
    const Budget& budget_;
    Build build_;
    std::set<Stack> tried_;
};

}  // namespace

Grid::Grid(std::uint64_t hash) : Grid{} {
    for (; hash != 0; hash &= hash - 1) (*this)[cell_at(hash)] = grey_cell;
}

Stack Grid::stack() const {
    Stack stack;
    for_each_filled([&](Point cell, char) { stack.fill(cell); });
    return stack;
}

std::uint64_t Grid::hash(std::optional<char> colour) const {
    std::uint64_t hash = 0;
    for_each_filled([&](Point cell, char own) { hash |= own == colour.value_or(own) ? Field::bit(cell) : 0; });
    return hash;
}

std::vector<std::string> Grid::drawing(int least_rows) const {
    std::vector<std::string> lines;
    for (int y = std::max(least_rows, height()) - 1; y >= 0; --y) {
        lines.emplace_back(&cells_[index_of({0, y})], Field::width);
    }
    return lines;
}

void Grid::paint(const Placement& placement) {
    for (const Point cell : placement.cells) {
        if (!contains(cell)) throw InputError{fmt::format("a piece lies outside the {} rows of a fumen", rows)};
        (*this)[cell] = letter_of(placement.piece);
    }
}

void Grid::remove_full_rows() {
    auto* kept = &(*this)[{0, 0}];
    for (int y = 0; y < rows; ++y) {
        const std::string row{&(*this)[{0, y}], Field::width};
        if (row.find(empty_cell) != std::string::npos) kept = std::ranges::copy(row, kept).out;
    }
    std::fill(kept, cells_.data() + cells_.size(), empty_cell);
}

void Grid::raise_garbage() {
    std::shift_right(cells_.begin(), cells_.end(), Field::width);  // NOLINT(*-use-ranges): that one is in C++23
    std::fill_n(cells_.begin(), Field::width, empty_cell);
}

void Grid::mirror() {
    for (int y = 0; y < rows; ++y) std::ranges::reverse(std::span{&(*this)[{0, y}], Field::width});
}

Grid Page::with_piece() const {
    Grid shown = grid;
    if (piece) shown.paint({piece->piece, piece->cells()});
    return shown;
}

Grid Page::left_behind() const {
    if (!locks) return grid;
    Grid next = with_piece();
    next.remove_full_rows();
    if (rises) next.raise_garbage();
    if (mirrors) next.mirror();
    return next;
}

Page Build::unglued() const {
    Page page{field};
    for (const Placement& placement : placements) {
        page.grid.paint(placement);
        page.comment += letter_of(placement.piece);
    }
    return page;
}

std::vector<Page> Build::glued(std::span<const Pose> poses) const {
    std::vector<Page> pages{{field}};
    if (!placements.empty()) pages[0].grid.remove_full_rows();
    Stack stack = field.stack();
    for (std::size_t index = 0; index < placements.size(); ++index) {
        if (index > 0) pages.push_back({pages.back().left_behind()});
        std::optional<Pose>& piece = pages.back().piece;
        if (!poses.empty()) piece = poses[index];
        for_each_pose_on(placements[index].piece, stack.lowered(placements[index].cells),
                         [&](Pose pose) { piece = piece.value_or(pose); });
        stack.fill(placements[index].cells);
    }
    return pages;
}

Build Build::mirrored() const {
    using enum Piece;
    constexpr PerPiece<Piece> images{I, L, J, O, Z, T, S};
    Build image = *this;
    image.field.mirror();
    for (Placement& placement : image.placements) {
        placement.piece = images[id(placement.piece)];
        for (Point& cell : placement.cells) cell.x = Field::width - 1 - cell.x;
    }
    return image;
}

Build build_of(std::span<const Page> pages) {
    Build build{pages[0].grid, {}};
    Stack stack = build.field.stack();
    for (const Page& page : pages) {
        const std::size_t number = static_cast<std::size_t>(&page - pages.data()) + 1;
        if (!page.piece || !page.locks) continue;
        const Stack shown = page.grid.stack();
        const Placement placement{page.piece->piece,
                                  number == 1 ? page.piece->cells() : stack.raised(page.piece->cells())};
        if (number > 1 && shown != stack.without_full_rows()) {
            throw InputError{fmt::format("the field of page {} is not what the pieces before it leave", number)};
        }
        if (std::ranges::any_of(placement.cells,
                                [&](Point cell) { return stack.is_filled(cell) || !Grid::contains(cell); })) {
            throw InputError{fmt::format("the piece of page {} lies on other cells, or too high", number)};
        }
        build.placements.push_back(placement);
        stack.fill(placement.cells);
    }
    return build;
}

Build glue(const Grid& grid, const Movement& movement, const Budget& budget) {
    PerPiece<unsigned> cells{};
    grid.for_each_filled([&](Point, char colour) {
        if (colour != grey_cell) ++cells[piece_letters.find(colour)];
    });
    for (const Piece piece : all_pieces) {
        if (cells[id(piece)] % cells_per_piece == 0) continue;
        throw InputError{
            fmt::format("the {} cells in the colour of {} are no whole pieces", cells[id(piece)], letter_of(piece))};
    }
    if (std::optional<Build> build = Gluer{grid, movement, budget}.run()) return std::move(*build);
    throw InputError{"its colours cannot be played as pieces, in any order"};
}

}  // namespace unvex::pc
