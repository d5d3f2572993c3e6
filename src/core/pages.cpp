#include <unvex/core/pages.hpp>

#include <new>

#include <fcntl.h>
#include <sys/mman.h>

#include <unvex/core/files.hpp>

namespace unvex {

void Pages::Unmap::operator()(void* start) const {
    munmap(start, bytes);
}

Pages Pages::zeroed(std::size_t bytes, Size size) {
    if (bytes == 0) return {};
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc{};
    if (size == Size::huge) madvise(start, bytes, MADV_HUGEPAGE);  // only a hint, so a refusal changes nothing
    return {start, bytes};
}

Pages Pages::of_file(const std::filesystem::path& path) {
    const OpenFile file{path, O_RDONLY};
    const std::size_t bytes = file.size();
    if (bytes == 0) return {};
    void* start = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, file.descriptor(), 0);
    if (start == MAP_FAILED) throw_file_error("cannot map", path);
    madvise(start, bytes, MADV_HUGEPAGE);  // so that pages read from disk are cached, and later mapped, in bulk
    return {start, bytes};
}

}  // namespace unvex
