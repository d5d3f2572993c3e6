#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include <unvex/search/space.hpp>

namespace unvex::search {

// A list that grows without copying, so it never holds twice its size. It charges a meter, which must outlive it.
template <typename Element>
class Chunks {
public:
    explicit Chunks(Meter& meter, std::size_t bytes_elsewhere_for_each = 0)
        : meter_{meter}, bytes_for_each_{sizeof(Element) + bytes_elsewhere_for_each} {}

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] Element& operator[](std::uint32_t index) { return chunks_[index / chunk][index % chunk]; }
    [[nodiscard]] const Element& operator[](std::uint32_t index) const { return chunks_[index / chunk][index % chunk]; }

    void push_back(const Element& element) {
        if (size_ % chunk == 0) [[unlikely]] {
            grow();
        }
        chunks_.back().push_back(element);
        ++size_;
    }

private:
    static constexpr std::uint32_t chunk = std::bit_floor(std::max<std::uint32_t>(1, (64 << 10) / sizeof(Element)));

    [[gnu::noinline]] void grow() {
        if (size_ + chunk < size_) throw LimitError{"the search has more than 2^32 states"};
        meter_.take(chunk * bytes_for_each_);
        chunks_.emplace_back().reserve(chunk);
    }

    Meter& meter_;
    std::size_t bytes_for_each_;
    std::vector<std::vector<Element>> chunks_;
    std::uint32_t size_ = 0;
};

}  // namespace unvex::search
