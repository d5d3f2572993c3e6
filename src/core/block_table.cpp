#include <unvex/core/block_table.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <system_error>

#include <fmt/core.h>

#include <unvex/core/checksum.hpp>
#include <unvex/core/errors.hpp>
#include <unvex/core/simd.hpp>

namespace unvex {
namespace {

static_assert(std::endian::native == std::endian::little, "tables are mapped as they are, and are little-endian");

struct Footer {
    std::uint64_t block_count;
    std::uint64_t seal;
};

// Ties the footer to the format and to the length of the file.
std::uint64_t seal_of(std::string_view format, std::uint64_t block_count, std::uint64_t file_size) {
    const std::array sizes{block_count, file_size};
    return checksum(std::as_bytes(std::span{sizes}), checksum(std::as_bytes(std::span{format})));
}

Pages map_table(const std::filesystem::path& path) {
    try {
        return Pages::of_file(path);
    } catch (const std::system_error& error) {
        throw UnusableTable{error.what()};
    }
}

}  // namespace

void BlockTableWriter::write(std::span<const std::byte> bytes) {
    file_.write({static_cast<const char*>(static_cast<const void*>(bytes.data())), bytes.size()});
    written_ += bytes.size();
}

void BlockTableWriter::append_bytes(std::span<const std::byte> bytes) {
    constexpr std::array<std::byte, BlockTable::alignment> padding{};
    directory_.push_back({.offset = written_, .size = bytes.size(), .checksum = checksum(bytes, next_block())});
    write(bytes);
    write(std::span{padding}.first(-written_ % padding.size()));
}

void BlockTableWriter::commit() {
    write(std::array<std::byte, BlockTable::readable_overrun>{});
    write(std::as_bytes(std::span{directory_}));
    const Footer footer{.block_count = directory_.size(),
                        .seal = seal_of(format_, directory_.size(), written_ + sizeof(Footer))};
    write(std::as_bytes(std::span{&footer, 1}));
    file_.commit(AtomicFile::Durability::flushed);
}

BlockTable::BlockTable(const std::filesystem::path& path, std::string_view format)
    : file_{map_table(path)}, start_{file_.as().data()} {
    const std::size_t size = file_.size();
    const Footer footer = size < sizeof(Footer) ? Footer{} : load<Footer>(start_ + size - sizeof(Footer));
    const std::size_t room = size - std::min(size, sizeof(Footer) + readable_overrun);
    const bool holds_directory = room > 0 && footer.block_count <= room / sizeof(BlockEntry);
    if (!holds_directory || footer.seal != seal_of(format, footer.block_count, size)) {
        throw UnusableTable{fmt::format("{} is cut short, damaged or of another version", path.string())};
    }
    const void* directory = start_ + size - sizeof(Footer) - footer.block_count * sizeof(BlockEntry);
    directory_ = {static_cast<const BlockEntry*>(directory), footer.block_count};
    checked_pages_ = Pages::zeroed(footer.block_count * sizeof(std::uint32_t), Pages::Size::small);
    checked_positions_ = checked_pages_.as<std::atomic<std::uint32_t>>();
}

const std::byte* BlockTable::check(std::size_t block) const {
    const BlockEntry entry = directory_[block];
    const std::size_t limit = file_.size() - readable_overrun;
    const bool in_bounds = entry.offset <= limit && entry.size <= limit - entry.offset && entry.offset % alignment == 0;
    if (!in_bounds || checksum({start_ + entry.offset, entry.size}, block) != entry.checksum) {
        throw UnusableTable{fmt::format("block {} of the table is damaged", block)};
    }
    checked_positions_[block].store(static_cast<std::uint32_t>(entry.offset / alignment), std::memory_order_relaxed);
    return start_ + entry.offset;
}

}  // namespace unvex
