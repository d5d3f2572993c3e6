#include <random>

#include <unvex/core/arena.hpp>
#include <unvex/core/block_table.hpp>
#include <unvex/core/checksum.hpp>
#include <unvex/core/errors.hpp>

#include "support/fixtures.hpp"

namespace unvex {
namespace {

namespace fs = std::filesystem;
using testing::contents_of;
using testing::write_file;

class BlockTableFile : public ::testing::Test {
protected:
    BlockTableFile() {
        BlockTableWriter writer{path, "test 1"};
        for (const std::string& block : blocks) writer.append(block);
        writer.commit();
    }

    [[nodiscard]] std::vector<std::string> read(std::string_view format = "test 1") const {
        const BlockTable table{path, format};
        std::vector<std::string> found;
        for (std::size_t number = 0; number < table.block_count(); ++number) {
            const auto block = table.block<char>(number);
            found.emplace_back(block.begin(), block.end());
        }
        return found;
    }

    TemporaryFolder folder;
    fs::path path = folder / "table";
    std::vector<std::string> blocks{"first", "", std::string(300, 'x'), "same", "same"};
};

TEST_F(BlockTableFile, ReadsWhatWasWrittenInItsFormatOnly) {
    EXPECT_EQ(read(), blocks);
    EXPECT_THROW(static_cast<void>(read("test 2")), UnusableTable);
}

TEST_F(BlockTableFile, NoFlippedBitChangesWhatIsRead) {
    const std::string whole = contents_of(path);
    std::size_t noticed = 0;
    for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
        std::string damaged = whole;
        damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
        write_file(path, damaged);
        try {
            ASSERT_EQ(read(), blocks) << "bit " << bit;
        } catch (const UnusableTable&) {
            ++noticed;
        }
    }
    EXPECT_GT(noticed, 8 * 313);
}

TEST_F(BlockTableFile, EveryOtherLengthIsRefused) {
    const std::string whole = contents_of(path);
    for (std::size_t length = 0; length < 2 * whole.size(); ++length) {
        write_file(path, (whole + whole).substr(0, length == whole.size() ? std::string::npos : length));
        EXPECT_THROW(static_cast<void>(read()), UnusableTable) << length;
    }
    fs::remove(path);
    EXPECT_THROW(static_cast<void>(read()), UnusableTable);
}

TEST_F(BlockTableFile, ASealedFooterCannotClaimMoreBlocksThanFit) {
    std::string bytes = contents_of(path);
    const std::array<std::uint64_t, 2> sizes{1000, bytes.size()};
    const std::uint64_t format = checksum(std::as_bytes(std::span{std::string_view{"test 1"}}));
    store(&bytes[bytes.size() - sizeof sizes], std::array{sizes[0], checksum(std::as_bytes(std::span{sizes}), format)});
    write_file(path, bytes);
    EXPECT_THROW((BlockTable{path, "test 1"}), UnusableTable);
}

TEST(AtomicFiles, ReplaceWholeOrNotAtAll) {
    const TemporaryFolder folder;
    write_file(folder / "file", "old");
    AtomicFile{folder / "file"}.write(std::string(5 * megabyte, 'x'));
    EXPECT_EQ(contents_of(folder / "file"), "old");

    AtomicFile file{folder / "file"};
    file.write("new");
    EXPECT_EQ(contents_of(folder / "file"), "old");
    file.commit(AtomicFile::Durability::flushed);
    EXPECT_EQ(contents_of(folder / "file"), "new");
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 1);
}

TEST(AtomicFiles, KeepLinksAndPermissions) {
    const TemporaryFolder folder;
    const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    write_file(folder / "file", "old");
    fs::permissions(folder / "file", private_file);
    fs::create_symlink("file", folder / "link");
    AtomicFile file{folder / "link"};
    file.write("new");
    file.commit(AtomicFile::Durability::cached);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(contents_of(folder / "file"), "new");
    EXPECT_EQ(fs::status(folder / "file").permissions(), private_file);
}

TEST(FileLocks, ExcludeASecondHolderUntilReleased) {
    const TemporaryFolder folder;
    int waits = 0;
    const auto lock = [&] { return FileLock{folder / "lock", {.deadline = Clock::now()}, [&] { ++waits; }}; };
    {
        const FileLock held = lock();
        EXPECT_THROW(lock(), LimitError);
    }
    EXPECT_NO_THROW(lock());
    EXPECT_EQ(waits, 1);
}

TEST(Arenas, NeverOverlapAndReuseWhatIsReleased) {
    Arena arena;
    const Budget budget{.deadline = {}, .memory = 8 * megabyte};
    const std::span<std::byte> first = arena.allocate(megabyte, budget);
    arena.release(first);
    std::mt19937 random{4};
    std::array<std::span<std::byte>, 50> buffers;
    for (int round = 0; round < 2000; ++round) {
        const std::size_t slot = random() % buffers.size();
        ASSERT_EQ(std::ranges::count(buffers[slot], static_cast<std::byte>(slot)), buffers[slot].size());
        arena.release(buffers[slot]);
        buffers[slot] = arena.allocate(1 + random() % 100'000, budget);
        buffers[slot] = arena.shrink(buffers[slot], random() % buffers[slot].size());
        std::ranges::fill(buffers[slot], static_cast<std::byte>(slot));
    }
    for (const std::span<std::byte> buffer : buffers) arena.release(buffer);
    EXPECT_EQ(arena.allocate(megabyte, budget).data(), first.data());
    EXPECT_THROW(static_cast<void>(arena.allocate(8 * megabyte, budget)), LimitError);
}

}  // namespace
}  // namespace unvex
