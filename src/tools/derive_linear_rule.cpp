// Run by the build: writes the source file that defines elevator::built_rule().

#include <cstdio>
#include <exception>
#include <string>

#include <fmt/core.h>

#include <unvex/core/files.hpp>
#include <unvex/elevator/linear_rule.hpp>

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument{"usage: derive_linear_rule OUTPUT.cpp"};
    const std::u16string table = unvex::elevator::LinearRule::derive_table({});
    unvex::AtomicFile file{argv[1]};
    file.write(
        "#include <unvex/elevator/linear_rule.hpp>\n"
        "unvex::elevator::LinearRule unvex::elevator::built_rule() { return LinearRule{{u\"");
    // A string compiles many times faster than a list of numbers.
    for (const char16_t moves : table) file.write(fmt::format("\\x{:x}", unsigned{moves}));
    file.write(fmt::format("\", {}}}}}; }}\n", table.size()));
    file.commit(unvex::AtomicFile::Durability::cached);
    return 0;
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
}
