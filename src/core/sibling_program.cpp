#include <unvex/core/sibling_program.hpp>

#include <vector>

#include <unistd.h>

#include <unvex/core/files.hpp>

namespace unvex {

void become_sibling_program(std::string_view name, std::span<char* const> arguments) {
    std::string path = std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
    std::vector<char*> words{path.data()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    words.push_back(nullptr);
    execv(path.c_str(), words.data());
    throw_file_error("cannot start", path);
}

}  // namespace unvex
