// libFuzzer's entry points. `unvex-fuzz --NAME CORPUS [libFuzzer's flags]` adds the seeds of the reader NAME to the
// folder CORPUS, and fuzzes that reader. With a file in place of the folder it replays that. Alone, it lists the names.

#include <cstdint>
#include <cstdlib>

#include <fmt/core.h>

#include "fuzz/readers.hpp"
#include "support/process.hpp"

namespace {

const unvex::fuzz::Reader*& chosen_reader() {
    static const unvex::fuzz::Reader* reader = nullptr;
    return reader;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): these are libFuzzer's
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const std::span words{*arguments, static_cast<std::size_t>(*count)};
    for (const unvex::fuzz::Reader& reader : unvex::fuzz::readers()) {
        if (words.size() == 1) fmt::print("{}\n", reader.name);
        if (words.size() < 3 || words[1] != fmt::format("--{}", reader.name)) continue;
        chosen_reader() = &reader;
        const std::filesystem::path corpus = words[2];
        if (!is_directory(corpus)) return 0;
        for (unsigned number = 0; const std::string& seed : reader.seeds()) {
            unvex::testing::write_file(corpus / fmt::format("seed-{}", ++number), seed);
        }
        return 0;
    }
    if (words.size() > 1) fmt::print(stderr, "usage: unvex-fuzz --NAME CORPUS [libFuzzer's flags]\n");
    std::exit(words.size() > 1 ? 2 : 0);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    unvex::fuzz::accepts(*chosen_reader(), {static_cast<const char*>(static_cast<const void*>(bytes)), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
