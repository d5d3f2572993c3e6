#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include <unvex/core/simd.hpp>
#include <unvex/pc/table/table.hpp>

#include "support/process.hpp"

namespace unvex::testing {

using ::testing::HasSubstr;

inline std::filesystem::path project_folder() {
    return UNVEX_PROJECT_FOLDER;
}

// Oracle data from outside the project. A test that needs it reports a skip when it is not there.
inline std::filesystem::path shared_folder() {
    return project_folder() / ".." / "shared";
}

// CTest builds the table here before it runs any test that needs it.
inline std::filesystem::path test_cache() {
    return UNVEX_TEST_CACHE;
}

inline const pc::Table& pc_table() {
    static const pc::Table table{test_cache() / "pc.table"};
    return table;
}

inline std::vector<InstructionSet> supported_instruction_sets() {
    std::vector sets{InstructionSet::baseline, InstructionSet::avx2, InstructionSet::avx512};
    std::erase_if(sets, [](InstructionSet set) { return set > best_instruction_set(); });
    return sets;
}

// A shell command line, in which `unvex` is the program that was built. Its results stay in the folder.
inline Command shell_command(std::string_view line, const std::filesystem::path& folder,
                             const std::filesystem::path& cache = test_cache()) {
    return {.words = {"sh", "-c", R"(PATH="$0:$PATH"; export UNVEX_DATA="$PWD/data"; )" + std::string{line},
                      std::filesystem::path{UNVEX_PROGRAM}.parent_path()},
            .folder = folder,
            .cache = cache};
}

// Tests of the program, each in a folder of its own.
class ProgramTest : public ::testing::Test {
protected:
    [[nodiscard]] Outcome shell(std::string_view line, std::string_view input = "") const {
        return run(shell_command(line, folder.path(), cache), input);
    }

    // Expects a refusal that says why, and no result.
    void expect_refusal(std::string_view line, int status, const std::string& cause) const {
        SCOPED_TRACE(line);
        const Outcome outcome = shell(line);
        EXPECT_EQ(outcome.status, status);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(outcome.out, "");
    }

    [[nodiscard]] std::string md5_of(const std::string& file) const {
        return shell("md5sum " + file).out.substr(0, 32);
    }

    TemporaryFolder folder;
    std::filesystem::path cache = test_cache();
};

}  // namespace unvex::testing
