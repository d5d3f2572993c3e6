#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/core/pages.hpp>

namespace unvex {

// Large scratch buffers for one thread to hand out. The first touch of a page costs more than most uses of it, so
// the lowest free place is always reused first, and pages stay until the arena goes.
class Arena {
public:
    static constexpr std::size_t alignment = 64;

    // Uninitialised bytes. Throws LimitError if the bytes in use would pass the budget.
    [[nodiscard]] std::span<std::byte> allocate(std::size_t bytes, const Budget& budget);

    // Keeps the first `bytes` of a buffer and takes back the rest.
    [[nodiscard]] std::span<std::byte> shrink(std::span<std::byte> buffer, std::size_t bytes);

    void release(std::span<std::byte> buffer);
    void release_all();

private:
    struct Region {
        Pages pages;
        // Ascending, and never adjacent.
        std::vector<std::span<std::byte>> free;
    };

    std::vector<Region> regions_;
    std::size_t in_use_ = 0;
};

}  // namespace unvex
