// The installed files, used from outside the checkout.

#include "support/fixtures.hpp"

namespace unvex::testing {
namespace {

constexpr const char* five_answers = "pc: 206 of 210\nslither: 213\nstones: 16\nhex: 10 units\nelevator: 11 steps\n";

class Installed : public ProgramTest {
protected:
    void SetUp() override {
        const std::string build = std::filesystem::path{UNVEX_PROGRAM}.parent_path();
        const Outcome outcome = shell("cmake --install '" + build + "' --prefix usr");
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    [[nodiscard]] std::string output_of(const std::string& line) const {
        const Outcome outcome = shell(R"(PATH="$PWD/usr/bin:$PATH"; cd usr/share/doc/unvex; )" + line);
        EXPECT_EQ(outcome.err, "") << line;
        return outcome.out;
    }
};

TEST_F(Installed, ProgramsDoEachPuzzlesMainJob) {
    EXPECT_THAT(output_of("unvex pc chance OTJLISO 1"), HasSubstr("206/210"));
    EXPECT_THAT(output_of("unvex slither solve examples/slither.txt"), HasSubstr("one solution"));
    EXPECT_EQ(output_of("echo 0 0 2 2 | unvex stones score -"), "16\n");
    EXPECT_THAT(output_of("unvex hex play examples/hive.json --width 2"), HasSubstr(R"("problemId":100)"));
    EXPECT_THAT(output_of("unvex elevator solve examples/elevator.txt"), HasSubstr("17 steps"));
    EXPECT_THAT(output_of("unvex web --help"), HasSubstr("--port"));
}

TEST_F(Installed, LibraryDoesEachPuzzlesMainJob) {
    if (std::string_view{UNVEX_PROGRAM}.find("/build-") != std::string_view::npos) {
        GTEST_SKIP() << "the sanitizers' library needs their flags";
    }
    const Outcome outcome =
        shell(R"((cmake -S usr/share/doc/unvex/examples/library -B out -G Ninja -DCMAKE_PREFIX_PATH="$PWD/usr" &&
                                      cmake --build out) >&2 && out/five_puzzles "$UNVEX_CACHE")");
    EXPECT_EQ(outcome.out, five_answers) << outcome.err;
}

TEST_F(Installed, ManPageHasEveryKindOfVerbAndNoFault) {
    const std::string page = output_of("LC_ALL=C MANWIDTH=200 man --warnings -l ../../man/man1/unvex.1");
    for (const char* text : {"pc table export", "pc hydra", "--distance-rule", "--jobs", "-p '*p4'", "UNVEX_DATA"}) {
        EXPECT_THAT(page, HasSubstr(text));
    }
}

TEST_F(Installed, CompletionKnowsVerbsOptionsAndChoices) {
    const auto completions = [&](const std::string& words) {
        return output_of(R"(bash -c '. ../../bash-completion/completions/unvex; COMP_WORDS=(unvex "$@"); COMP_CWORD=$#
                            _unvex; echo "${COMPREPLY[*]}"' - )" +
                         words);
    };
    EXPECT_EQ(completions("s"), "slither stones\n");
    EXPECT_EQ(completions("pc table ''"), "build verify export import\n");
    EXPECT_EQ(completions("stones hunt 7 --se"), "--searches --seed\n");
    EXPECT_EQ(completions("slither generate --difficulty ''"), "easy normal tricky hard\n");
    EXPECT_EQ(completions("slither solve ''"), "\n");
}

using OutsideProject = ProgramTest;

// It builds the whole library again, from the last commit.
TEST_F(OutsideProject, DISABLED_FetchesTheLibraryFromAGitAddress) {
    write_file(folder / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
        project(outside LANGUAGES CXX)
        include(FetchContent)
        FetchContent_Declare(unvex GIT_REPOSITORY file://)" UNVEX_PROJECT_FOLDER R"( GIT_TAG HEAD)
        FetchContent_MakeAvailable(unvex)
        add_executable(outside )" UNVEX_PROJECT_FOLDER R"(/examples/library/main.cpp)
        target_link_libraries(outside PRIVATE unvex::unvex))");
    const Outcome outcome = shell(
        "(cmake -B out -G Ninja -DCMAKE_BUILD_TYPE=Release && cmake --build out) >&2 && out/outside $UNVEX_CACHE");
    EXPECT_EQ(outcome.out, five_answers) << outcome.err;
}

}  // namespace
}  // namespace unvex::testing
