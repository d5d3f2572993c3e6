#include <unvex/verbs/stones_pictures.hpp>

#include <fmt/core.h>

#include <unvex/stones/picture.hpp>
#include <unvex/verbs/stones_text.hpp>

namespace unvex::verbs {

void draw_board(const stones::Board& board, std::string_view verdict, Caller& caller) {
    if (!caller.sheet) return;
    caller.draw([&, medium = caller.sheet->medium()] {
        picture::Figure figure = stones::picture_of(board, medium);
        figure.caption = fmt::format("{}, {}", headline_of(board), verdict);
        return figure;
    });
}

void SearchPicture::add(const stones::Board& board) {
    if (!caller_.sheet) return;
    best_ = board;
    redraw();
    caller_.show_sheet();
}

void SearchPicture::finish() {
    if (!scores_.empty()) redraw();
}

void SearchPicture::redraw() {
    if (!caller_.sheet) return;
    scores_.push_back({seconds_since(start_), static_cast<double>(best_.score())});
    caller_.sheet->clear();
    draw_board(best_, "best-found", caller_);
    caller_.draw(
        [&] { return picture::Figure{picture::step_curve(scores_, "seconds", "score"), "The score over time"}; });
}

}  // namespace unvex::verbs
