#include <unvex/picture/film.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace unvex::picture {

Film::Slot Film::add_slots(std::size_t count) {
    slots_.resize(slots_.size() + count);
    return slots_.size() - count;
}

void Film::set(Slot slot, const std::string& value) {
    if (values_[slots_[slot]] == value) return;
    const auto [entry, is_new] = value_numbers_.try_emplace(value, values_.size());
    if (is_new) values_.push_back(value);
    slots_[slot] = entry->second;
    changes_.insert(changes_.end(), {static_cast<std::uint32_t>(slot), entry->second});
}

void Film::end_frame(bool is_key) {
    constexpr std::size_t most_changes = 4'000'000;
    if (changes_.size() / 2 > most_changes) {
        throw TooLarge{"4 million changes from step to step"};
    }
    if (is_key) key_frames_.push_back(changes_in_frame_.size());
    changes_in_frame_.push_back(static_cast<std::uint32_t>((changes_.size() - frame_start_) / 2));
    frame_start_ = changes_.size();
}

Markup Film::attribute(std::string_view name, Slot slot) const {
    return Markup{}.add("{}='{}' data-slot='{} {}'", name, values_[slots_[slot]], slot, name);
}

void Film::attach_to(Figure& figure, Opening opening) const {
    figure.viewer = "unvex-film";
    figure.data = fmt::format(R"({{"opening":{},"values":{},"changes":[{}],"counts":[{}],"keys":[{}]}})",
                              opening == Opening::first_frame ? 0 : changes_in_frame_.size() - 1,
                              nlohmann::json(values_).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
                              fmt::join(changes_, ","), fmt::join(changes_in_frame_, ","), fmt::join(key_frames_, ","));
}

}  // namespace unvex::picture
