#pragma once

// A drawing that changes step by step. Each slot is one attribute of one element, and a frame is the slots that it
// changes, so `web/viewers/film.js` plays every puzzle's film and knows no rules.

#include <string>
#include <unordered_map>
#include <vector>

#include <unvex/picture/figure.hpp>

namespace unvex::picture {

class Film {
public:
    using Slot = std::size_t;

    // The first of `count` new slots, which are empty.
    [[nodiscard]] Slot add_slots(std::size_t count);

    void set(Slot slot, const std::string& value);
    void say(const std::string& caption) { set(0, caption); }
    // A key frame is one that the viewer can skip to. Throws TooLarge if the film has grown too long.
    void end_frame(bool is_key = false);

    // The attribute with its present value, to be put in an element's tag. An element can have one.
    [[nodiscard]] Markup attribute(std::string_view name, Slot slot) const;

    enum class Opening : bool { first_frame, last_frame };

    // Has a page play this film on the figure's drawing.
    void attach_to(Figure& figure, Opening opening) const;

private:
    std::vector<std::string> values_{""};
    std::unordered_map<std::string, std::uint32_t> value_numbers_{{"", 0}};
    std::vector<std::uint32_t> slots_{0};
    // A slot and its new value, for each change.
    std::vector<std::uint32_t> changes_;
    std::vector<std::uint32_t> changes_in_frame_;
    std::size_t frame_start_ = 0;
    std::vector<std::size_t> key_frames_;
};

}  // namespace unvex::picture
