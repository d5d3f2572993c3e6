#include <unvex/core/temporary_folder.hpp>

#include <cstdlib>
#include <string>

#include <unvex/core/files.hpp>

namespace unvex {

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "unvex-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw_file_error("cannot make", name);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace unvex
