#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <unvex/core/budget.hpp>

namespace unvex {

// Takes the next bytes of an output.
using ByteSink = std::function<void(std::string_view)>;

// Throws for errno: LimitError if space ran out, else std::system_error.
[[noreturn]] void throw_file_error(std::string_view action, const std::filesystem::path& path);

// Appends what one read gives, which from a pipe may be little. False at the end of the file, or after a signal.
[[nodiscard]] bool read_some(int descriptor, const std::filesystem::path& name, std::string& text);

// A file descriptor and the name to show in its errors.
class OpenFile {
public:
    OpenFile(const std::filesystem::path& path, int flags);
    OpenFile(int descriptor, std::filesystem::path name) : descriptor_{descriptor}, name_{std::move(name)} {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile();

    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] std::size_t size() const;
    void write(std::string_view bytes) const;

private:
    int descriptor_;
    std::filesystem::path name_;
};

// A file that replaces `destination` whole on commit(), or not at all. Until then it has no name where the file system
// allows that, so even a killed process leaves nothing behind. A device or a pipe is written to directly.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path destination);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    // Against a power cut: `scratch` does nothing, `cached` leaves it to the file system, `flushed` waits for the disk.
    enum class Durability : unsigned char { scratch, cached, flushed };

    void write(std::string_view bytes);
    void commit(Durability durability);

private:
    enum class Staging : unsigned char { none, unnamed, named };

    std::filesystem::path destination_;
    std::filesystem::path staging_path_;
    Staging staging_ = Staging::none;
    std::unique_ptr<OpenFile> file_;
    std::string pending_;
};

// Excludes other holders of the same file or folder, in any process, until destruction or the death of this process.
class FileLock {
public:
    // Calls `on_wait` once if the lock is taken, and then waits as long as the budget allows.
    FileLock(const std::filesystem::path& path, const Budget& budget, const std::function<void()>& on_wait);

private:
    OpenFile file_;
};

}  // namespace unvex
