#include <unvex/core/arena.hpp>

#include <algorithm>
#include <functional>

namespace unvex {
namespace {

// The first region has small pages, and is large enough that a short job never needs another.
constexpr std::size_t first_region_size = 32 * megabyte;
constexpr std::size_t later_region_size = 128 * megabyte;

std::size_t aligned(std::size_t bytes) {
    return (bytes + Arena::alignment - 1) / Arena::alignment * Arena::alignment;
}

}  // namespace

std::span<std::byte> Arena::allocate(std::size_t bytes, const Budget& budget) {
    bytes = aligned(bytes);
    budget.require_memory(in_use_ + bytes, "the search");
    for (std::size_t index = 0;; ++index) {
        if (index == regions_.size()) {
            Pages pages = index == 0 ? Pages::zeroed(first_region_size, Pages::Size::small)
                                     : Pages::zeroed(std::max(bytes, later_region_size), Pages::Size::huge);
            const std::span<std::byte> all = pages.as();
            regions_.push_back({.pages = std::move(pages), .free = {all}});
        }
        for (std::span<std::byte>& free : regions_[index].free) {
            if (free.size() < bytes) continue;
            const std::span<std::byte> buffer = free.first(bytes);
            free = free.subspan(bytes);
            in_use_ += bytes;
            return buffer;
        }
    }
}

std::span<std::byte> Arena::shrink(std::span<std::byte> buffer, std::size_t bytes) {
    release(buffer.subspan(aligned(bytes)));
    return buffer.first(aligned(bytes));
}

void Arena::release(std::span<std::byte> buffer) {
    if (buffer.empty()) return;
    buffer = {buffer.data(), aligned(buffer.size())};
    in_use_ -= buffer.size();
    const auto holds_buffer = [&](const Region& region) {
        const std::span<std::byte> all = region.pages.as();
        return !std::less{}(buffer.data(), all.data()) && std::less{}(buffer.data(), all.data() + all.size());
    };
    auto& free = std::ranges::find_if(regions_, holds_buffer)->free;
    std::erase_if(free, [](std::span<std::byte> part) { return part.empty(); });
    auto next = std::ranges::upper_bound(free, buffer.data(), {}, &std::span<std::byte>::data);
    if (next != free.end() && buffer.data() + buffer.size() == next->data()) {
        buffer = {buffer.data(), buffer.size() + next->size()};
        next = free.erase(next);
    }
    if (next != free.begin() && next[-1].data() + next[-1].size() == buffer.data()) {
        next[-1] = {next[-1].data(), next[-1].size() + buffer.size()};
    } else {
        free.insert(next, buffer);
    }
}

void Arena::release_all() {
    for (Region& region : regions_) region.free = {region.pages.as()};
    in_use_ = 0;
}

}  // namespace unvex
