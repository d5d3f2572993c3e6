#pragma once

// Boards of stones on the caller's sheet, if it has one.

#include <unvex/picture/chart.hpp>
#include <unvex/stones/rules.hpp>
#include <unvex/verbs/caller.hpp>

namespace unvex::verbs {

void draw_board(const stones::Board& board, std::string_view verdict, Caller& caller);

// The latest board of a search, above its score over time.
class SearchPicture {
public:
    explicit SearchPicture(Caller& caller) : caller_{caller} {}

    // Shows it at once.
    void add(const stones::Board& board);
    // Draws the curve on to the end of the search.
    void finish();

private:
    void redraw();

    Caller& caller_;
    Clock::time_point start_ = Clock::now();
    stones::Board best_;
    std::vector<picture::CurvePoint> scores_;
};

}  // namespace unvex::verbs
