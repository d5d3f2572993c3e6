#pragma once

#include <span>
#include <vector>

#include <unvex/slither/search/literal.hpp>

namespace unvex::slither {

// The order of decisions: a list in which the variables of each conflict move to the front. On these boards it needs
// as few conflicts as a heap of activities, and costs less.
class Order {
public:
    explicit Order(unsigned places) : links_(places) {}

    void add(Place place) {
        links_[place] = {front_, 0};
        links_[front_].newer = place;
        front_ = cursor_ = place;
    }

    // The place must have been added.
    void promote(Place place) {
        if (place == front_) return;
        const Link link = links_[place];
        links_[link.older].newer = link.newer;
        links_[link.newer].older = link.older;
        add(place);
    }

    // Call it when variables have lost their values.
    void rewind() { cursor_ = front_; }

    // 0 if every variable has a value.
    [[nodiscard]] Place next(std::span<const Value> values) {
        while (cursor_ != 0 && values[cursor_] != unset) cursor_ = links_[cursor_].older;
        return cursor_;
    }

private:
    struct Link {
        Place older;
        Place newer;
    };

    std::vector<Link> links_;
    Place front_ = 0;
    Place cursor_ = 0;
};

}  // namespace unvex::slither
