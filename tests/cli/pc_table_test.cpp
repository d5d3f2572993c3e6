#include <csignal>
#include <fstream>
#include <thread>

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

namespace fs = std::filesystem;

// Each test has a cache of its own, which starts empty.
class PcTableFile : public ProgramTest {
protected:
    PcTableFile() { cache = folder / "cache"; }

    void copy_table() const {
        fs::create_directory(cache);
        fs::copy_file(test_cache() / "pc.table", table());
    }

    void overwrite(std::size_t offset, std::size_t bytes) const {
        std::fstream file{table(), std::ios::in | std::ios::out | std::ios::binary};
        file.seekp(static_cast<std::streamoff>(offset)) << std::string(bytes, '\x5a');
    }

    [[nodiscard]] fs::path table() const { return cache / "pc.table"; }
    [[nodiscard]] bool table_is_as_built() const {
        return shell("cmp cache/pc.table '" + (test_cache() / "pc.table").string() + "'").status == 0;
    }
    [[nodiscard]] std::string cache_listing() const { return shell("ls -A cache").out; }
};

TEST(PcTable, HasTheFieldsAndClassesOfTheGraph) {
    const pc::Table& table = pc_table();
    EXPECT_EQ(table.summary().fields, 15'185'706);
    EXPECT_THAT(table.summary().classes,
                ::testing::ElementsAre(1, 162, 10150, 249594, 1569593, 1684163, 277986, 9889, 200, 7, 1));
    EXPECT_LT(table.file_size(), 300'000'000);
    EXPECT_EQ(table.field_at(15'185'705), pc::Field::four_line_clear());
    for (std::uint32_t index = 0; index < table.summary().fields; index += 997) {
        ASSERT_EQ(table.find(table.field_at(index)).value_or(pc::Table::Entry{}).index, index);
        ASSERT_FALSE(table.find(pc::Field{table.field_at(index).hash() ^ 1U}));
    }
}

TEST_F(PcTableFile, ExportsHydrasGraphAndImportsItBack) {
    ASSERT_EQ(run(shell_command("unvex pc table export graph.bin", folder.path())).status, 0);
    EXPECT_EQ(md5_of("graph.bin"), "1490c9bd252d6bfa5c7d00518737be6b");
    EXPECT_EQ(shell("unvex pc table import graph.bin").status, 0);
    EXPECT_TRUE(table_is_as_built());

    expect_refusal("head -c 1000 graph.bin | unvex pc table import -", 2, "it has 1000 bytes");
    expect_refusal(
        "printf x | dd of=graph.bin bs=1 seek=300000000 conv=notrunc 2>/dev/null; unvex pc table import graph.bin", 2,
        "graph.bin: this graph.bin is damaged");
    EXPECT_TRUE(table_is_as_built());
}

TEST_F(PcTableFile, VerifyNoticesDamageAndAQueryNeverAnswersFromIt) {
    expect_refusal("unvex pc table verify", 1, "No such file");
    copy_table();
    EXPECT_THAT(shell("unvex pc table verify").out, HasSubstr("15185706 fields"));
    overwrite(10'000'000, 190'000'000);
    expect_refusal("unvex pc table verify", 1, "is damaged");
    // The limit stops the rebuild that the damage sets off.
    expect_refusal("unvex pc chance IJLOSTZ 7 --memory 100", 3, "so the table is built again");
    fs::resize_file(table(), 100'000'000);
    expect_refusal("unvex pc table verify", 1, "cut short");
    expect_refusal("unvex pc chance IJLOSTZ 7 --memory 100", 3, "so the table is built again");
}

TEST_F(PcTableFile, TwoProcessesMendOneTableWhileItIsInUse) {
    copy_table();
    Process dialogue{shell_command("exec unvex pc hydra -o", folder.path(), cache)};
    dialogue.send("OTJLISO 1\n");
    ASSERT_NE(dialogue.await("Time:"), "");
    fs::resize_file(table(), 5'000'000);

    Process builder{shell_command("exec unvex pc chance OTJLISO 1", folder.path(), cache)};
    ASSERT_NE(builder.await("built again"), "");
    Process waiter{shell_command("exec unvex pc chance IJLOSTZ 7", folder.path(), cache)};
    dialogue.send("IJLOSTZ 7\n");

    const Outcome waited = waiter.finish();
    EXPECT_EQ(waited.err, "unvex: waiting for another process to build the table\n");
    EXPECT_THAT(waited.out, HasSubstr("838/840"));
    EXPECT_THAT(builder.finish().out, HasSubstr("206/210"));
    EXPECT_EQ(dialogue.finish().out, "206\n838\n");
    EXPECT_TRUE(table_is_as_built());
}

TEST_F(PcTableFile, AStoppedBuildLeavesNoTableAndNoLock) {
    for (const auto& [signal, status] : {std::pair{SIGKILL, 128 + SIGKILL}, {SIGINT, 130}, {SIGTERM, 130}}) {
        Process builder{shell_command("exec unvex pc table build", folder.path(), cache)};
        EXPECT_THAT(builder.await("\n"), HasSubstr("building the table"));
        std::this_thread::sleep_for(std::chrono::milliseconds{200});
        builder.signal(signal);
        EXPECT_EQ(builder.finish().status, status);
        EXPECT_FALSE(fs::exists(table()));
    }
    expect_refusal("unvex pc table build --time 0.2", 3, "time limit");
    EXPECT_FALSE(fs::exists(table()));
}

TEST_F(PcTableFile, AKillWhileItIsWrittenKeepsTheOldTable) {
    if (shell("strace -o trace true").status != 0) GTEST_SKIP() << "strace cannot run";
    copy_table();
    const Outcome outcome =
        shell("strace -y -o trace -e trace=write -e inject=write:signal=KILL:when=8 unvex pc table build --force");
    EXPECT_EQ(outcome.status, 128 + SIGKILL);
    EXPECT_THAT(shell("grep ^write trace | tail -1").out, HasSubstr("/cache/"));
    EXPECT_EQ(cache_listing(), "pc.table\npc.table.lock\n");
    EXPECT_TRUE(table_is_as_built());
}

TEST_F(PcTableFile, AFullDiskKeepsTheOldTable) {
    copy_table();
    expect_refusal("ulimit -f 100000; unvex pc table build --force", 3, "cannot write");
    EXPECT_EQ(cache_listing(), "pc.table\npc.table.lock\n");
    EXPECT_TRUE(table_is_as_built());
}

TEST_F(PcTableFile, FindsTheCacheFolder) {
    expect_refusal("UNVEX_CACHE= XDG_CACHE_HOME=/xdg HOME=/home unvex pc table verify", 1, "/xdg/unvex/pc.table");
    expect_refusal("UNVEX_CACHE= XDG_CACHE_HOME=xdg HOME=/nobody unvex pc table verify", 1,
                   "/nobody/.cache/unvex/pc.table");
    expect_refusal("touch file; UNVEX_CACHE=file/cache unvex pc chance IJ 7", 2, "cannot make the cache folder");
}

}  // namespace
}  // namespace unvex::testing
