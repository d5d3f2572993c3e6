#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <type_traits>

namespace unvex {

// Views suitably aligned bytes as an array of a plain type.
template <typename Element, typename Byte>
[[nodiscard]] std::span<Element> elements_of(std::span<Byte> bytes) {
    using Void = std::conditional_t<std::is_const_v<Byte>, const void, void>;
    return {static_cast<Element*>(static_cast<Void*>(bytes.data())), bytes.size() / sizeof(Element)};
}

// Memory that is mapped straight from the system, and returned to it on destruction.
class Pages {
public:
    static constexpr std::size_t huge_page = std::size_t{2} << 20;

    Pages() = default;

    // Huge pages are far cheaper per byte to touch and to search at random. Small ones suit short jobs, since a virtual
    // machine's host may take milliseconds to supply a huge one.
    enum class Size : bool { small, huge };

    // Zeroes that cost nothing until touched.
    [[nodiscard]] static Pages zeroed(std::size_t bytes, Size size);

    // A whole file, read-only. Throws std::system_error.
    [[nodiscard]] static Pages of_file(const std::filesystem::path& path);

    template <typename Element = std::byte>
    [[nodiscard]] std::span<Element> as() const {
        return {static_cast<Element*>(start_.get()), size() / sizeof(Element)};
    }

    [[nodiscard]] std::size_t size() const { return start_ ? start_.get_deleter().bytes : 0; }

private:
    struct Unmap {
        std::size_t bytes;
        void operator()(void* start) const;
    };

    Pages(void* start, std::size_t bytes) : start_{start, Unmap{bytes}} {}

    std::unique_ptr<void, Unmap> start_;
};

}  // namespace unvex
