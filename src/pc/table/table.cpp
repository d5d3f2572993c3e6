#include <unvex/pc/table/table.hpp>

#include <algorithm>

namespace unvex::pc {

class Table::FieldBlock {
public:
    FieldBlock(std::span<const std::byte> bytes, std::uint64_t first_hash, std::size_t count)
        : bytes_{bytes.data()}, first_hash_{first_hash}, count_{count}, width_{bytes.size() / count} {}

    [[nodiscard]] Field field(std::size_t index) const { return Field{first_hash_ + (entry(index) >> class_bits)}; }
    [[nodiscard]] ClassId class_id(std::size_t index) const { return entry(index) & class_mask; }

    // The last field that is not above `wanted`.
    [[nodiscard]] std::size_t index_near(Field wanted) const {
        std::size_t index = 0;
        for (std::size_t count = count_; count > 1; count -= count / 2) {
            index += field(index + count / 2) <= wanted ? count / 2 : 0;
        }
        return index;
    }

private:
    [[nodiscard]] std::uint64_t entry(std::size_t index) const {
        return load<std::uint64_t>(bytes_ + index * width_) & ~std::uint64_t{0} >> 8 * (sizeof(std::uint64_t) - width_);
    }

    const std::byte* bytes_;
    std::uint64_t first_hash_;
    std::size_t count_;
    std::size_t width_;
};

Table::Table(const std::filesystem::path& path, KickName kicks)
    : kicks_{kicks},
      blocks_{path, table_format},
      summary_{load<TableSummary>(blocks_.data(TableLayout::summary_block))},
      layout_{summary_} {}

Table::FieldBlock Table::field_block(std::size_t number) const {
    return {blocks_.block<std::byte>(layout_.first_field_block + number),
            blocks_.block<std::uint64_t>(TableLayout::field_index_block)[number],
            std::min(TableLayout::fields_per_block, summary_.fields - number * TableLayout::fields_per_block)};
}

std::optional<Table::Entry> Table::find(Field field) const {
    const auto first_hashes = blocks_.block<std::uint64_t>(TableLayout::field_index_block);
    if (field.hash() < first_hashes.front()) return std::nullopt;
    const auto number =
        static_cast<std::size_t>(std::ranges::upper_bound(first_hashes, field.hash()) - first_hashes.begin() - 1);
    const FieldBlock block = field_block(number);
    const std::size_t index = block.index_near(field);
    if (block.field(index) != field) return std::nullopt;
    return Entry{static_cast<std::uint32_t>(number * TableLayout::fields_per_block + index), block.class_id(index)};
}

Field Table::field_at(std::uint32_t index) const {
    return field_block(index / TableLayout::fields_per_block).field(index % TableLayout::fields_per_block);
}

void Table::verify(Workers& workers) const {
    constexpr std::size_t blocks_per_task = 1024;
    workers.for_each(parts_of(blocks_.block_count(), blocks_per_task), [&](std::size_t task, unsigned) {
        const std::size_t end = std::min(blocks_.block_count(), (task + 1) * blocks_per_task);
        for (std::size_t block = task * blocks_per_task; block < end; ++block) static_cast<void>(blocks_.data(block));
    });
}

}  // namespace unvex::pc
