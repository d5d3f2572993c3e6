#pragma once

// A derived table on disk: numbered blocks of bytes, each checked against its checksum when it is first used.
//
//   blocks, each starting a cache line | padding | directory: offset, size and checksum of each block | footer
//
// A block's checksum is seeded with its number, so a damaged directory entry fails like a damaged block.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <unvex/core/files.hpp>
#include <unvex/core/pages.hpp>

namespace unvex {

struct BlockEntry {
    std::uint64_t offset;
    std::uint64_t size;
    std::uint64_t checksum;
};

class BlockTableWriter {
public:
    // `format` names the layout of the blocks and its version.
    BlockTableWriter(const std::filesystem::path& path, std::string_view format) : file_{path}, format_{format} {}

    // The number that the next block will have.
    [[nodiscard]] std::uint32_t next_block() const { return static_cast<std::uint32_t>(directory_.size()); }

    template <typename Elements>
    void append(const Elements& elements) {
        append_bytes(std::as_bytes(std::span{elements}));
    }

    void commit();

private:
    void append_bytes(std::span<const std::byte> bytes);
    void write(std::span<const std::byte> bytes);

    AtomicFile file_;
    std::string format_;
    std::vector<BlockEntry> directory_;
    std::uint64_t written_ = 0;
};

// Safe to share between threads. Every fault, from opening on, is an UnusableTable.
class BlockTable {
public:
    // This many bytes after the end of any block can be read, so that vector loads need no special last step.
    static constexpr std::size_t readable_overrun = 256;

    BlockTable(const std::filesystem::path& path, std::string_view format);

    [[nodiscard]] std::size_t block_count() const { return directory_.size(); }
    [[nodiscard]] std::size_t file_size() const { return file_.size(); }

    // The start of a block whose number is below block_count().
    [[nodiscard]] const std::byte* data(std::size_t block) const {
        const std::uint32_t position = checked_positions_[block].load(std::memory_order_relaxed);
        return position == 0 ? check(block) : start_ + std::size_t{position} * alignment;
    }

    // For prefetching only: if the block has not been checked yet, this is some other place in the file.
    [[nodiscard]] const std::byte* data_if_checked(std::size_t block) const {
        return start_ + std::size_t{checked_positions_[block].load(std::memory_order_relaxed)} * alignment;
    }

    template <typename Element>
    [[nodiscard]] std::span<const Element> block(std::size_t block) const {
        const auto* first = static_cast<const Element*>(static_cast<const void*>(data(block)));
        return {first, directory_[block].size / sizeof(Element)};
    }

private:
    friend BlockTableWriter;
    static constexpr std::size_t alignment = 64;

    [[nodiscard, gnu::noinline]] const std::byte* check(std::size_t block) const;

    Pages file_;
    const std::byte* start_;
    std::span<const BlockEntry> directory_;
    Pages checked_pages_;
    // For each block, 0 until it has been checked, and then offset / alignment. The first block is checked every time.
    std::span<std::atomic<std::uint32_t>> checked_positions_;
};

}  // namespace unvex
