#include <unvex/core/memory.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

#include <malloc.h>

namespace unvex {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

std::optional<std::size_t> bytes_in(const char* name, std::string_view label) {
    std::ifstream file{name};
    for (std::string word; file >> word;) {
        if (std::size_t kilobytes = 0; word == label && file >> kilobytes) return kilobytes * 1024;
    }
    return std::nullopt;
}

// Each line is `number:controllers:path`, with no controllers in version 2. The limits of a group's parents hold too.
std::size_t group_memory() {
    std::size_t least = unlimited;
    std::ifstream groups{"/proc/self/cgroup"};
    for (std::string line; std::getline(groups, line);) {
        const bool second_version = line.starts_with("0::");
        if (!second_version && line.find(":memory:") == std::string::npos) continue;
        const std::filesystem::path root = second_version ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
        std::filesystem::path folder = root;
        for (const auto& part : std::filesystem::path{line.substr(line.find(':', line.find(':') + 1) + 1)}) {
            folder /= part.relative_path();
            std::ifstream file{folder / (second_version ? "memory.max" : "memory.limit_in_bytes")};
            if (std::size_t limit = 0; file >> limit) least = std::min(least, limit);
        }
    }
    return least;
}

}  // namespace

std::size_t available_memory() {
    return std::min(bytes_in("/proc/meminfo", "MemAvailable:").value_or(unlimited), group_memory()) / 4 * 3;
}

void return_freed_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

std::size_t working_memory() {
    return bytes_in("/proc/self/status", "RssAnon:").value_or(0);
}

std::size_t resident_memory() {
    return_freed_memory();
    return bytes_in("/proc/self/status", "VmRSS:").value_or(0);
}

}  // namespace unvex
