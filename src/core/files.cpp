#include <unvex/core/files.hpp>

#include <array>
#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/pages.hpp>

namespace unvex {
namespace fs = std::filesystem;

namespace {

constexpr mode_t default_permissions = 0666;

int open_or_throw(const fs::path& path, int flags, const fs::path& name) {
    const int descriptor = open(path.c_str(), flags | O_CLOEXEC, default_permissions);
    if (descriptor < 0) throw_file_error((flags & O_ACCMODE) == O_RDONLY ? "cannot read" : "cannot write", name);
    return descriptor;
}

// Such a name may lead to a regular file, but it stands for a stream that the caller has opened.
bool names_a_descriptor(const fs::path& path) {
    const std::string name = path.lexically_normal().string();
    return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") || name.starts_with("/proc/");
}

// Some folders cannot be read or flushed, and the file is in place all the same.
void flush_names_in(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) fsync(OpenFile{descriptor, folder}.descriptor());
}

}  // namespace

void throw_file_error(std::string_view action, const fs::path& path) {
    const std::error_code cause{errno, std::generic_category()};
    const std::string what = fmt::format("{} {}", action, path.string());
    if (cause.value() == ENOSPC || cause.value() == EDQUOT || cause.value() == EFBIG) {
        throw LimitError{fmt::format("{}: {}", what, cause.message())};
    }
    throw std::system_error{cause, what};
}

bool read_some(int descriptor, const fs::path& name, std::string& text) {
    std::array<char, 65536> buffer;
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count < 0 && errno != EINTR) throw_file_error("cannot read", name);
    if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
    return count > 0;
}

OpenFile::OpenFile(const fs::path& path, int flags) : OpenFile{open_or_throw(path, flags, path), path} {}

OpenFile::~OpenFile() {
    close(descriptor_);
}

std::size_t OpenFile::size() const {
    struct stat status{};
    if (fstat(descriptor_, &status) != 0) throw_file_error("cannot read", name_);
    return static_cast<std::size_t>(status.st_size);
}

void OpenFile::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) throw_file_error("cannot write", name_);
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

AtomicFile::AtomicFile(fs::path destination) : destination_{std::move(destination)} {
    std::error_code absent;
    const fs::file_status existing = fs::status(destination_, absent);
    if ((fs::exists(existing) && !fs::is_regular_file(existing)) || names_a_descriptor(destination_)) {
        file_ = std::make_unique<OpenFile>(destination_, O_WRONLY | O_APPEND);
        return;
    }
    // Renaming would get past a file's write protection, and would replace a link in place of its target.
    const fs::path name = destination_;
    if (access(name.c_str(), W_OK) != 0 && (errno != ENOENT || name.empty())) throw_file_error("cannot write", name);
    while (fs::is_symlink(destination_, absent)) {
        destination_ = destination_.parent_path() / fs::read_symlink(destination_);
    }
    const fs::path folder = fs::absolute(destination_).parent_path();
    staging_path_ = folder / fmt::format(".unvex-{}-{:08x}", getpid(), std::random_device{}());
    const int unnamed = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, default_permissions);
    file_ = std::make_unique<OpenFile>(
        unnamed >= 0 ? unnamed : open_or_throw(staging_path_, O_WRONLY | O_CREAT | O_EXCL, name), name);
    staging_ = unnamed >= 0 ? Staging::unnamed : Staging::named;
    if (fs::exists(existing)) fchmod(file_->descriptor(), static_cast<mode_t>(existing.permissions()));
}

AtomicFile::~AtomicFile() {
    if (staging_ == Staging::named) unlink(staging_path_.c_str());
}

// Whole huge pages are written where possible: the system then caches them as such, and a mapping of the file needs
// one page fault for each.
void AtomicFile::write(std::string_view bytes) {
    pending_ += bytes;
    const std::size_t whole = pending_.size() / Pages::huge_page * Pages::huge_page;
    file_->write(std::string_view{pending_}.substr(0, whole));
    pending_.erase(0, whole);
}

void AtomicFile::commit(Durability durability) {
    file_->write(pending_);
    pending_.clear();
    if (staging_ == Staging::none) return;
    if (durability == Durability::flushed && fsync(file_->descriptor()) != 0) {
        throw_file_error("cannot write", destination_);
    }
    if (staging_ == Staging::unnamed) {
        const std::string handle = fmt::format("/proc/self/fd/{}", file_->descriptor());
        if (linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, staging_path_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
            throw_file_error("cannot write", destination_);
        }
        staging_ = Staging::named;
    }
    // Renaming over a file makes ext4 write to the disk at once. Swapping does not, and the destructor drops the old
    // one.
    const auto swap = [&] {
        return renameat2(AT_FDCWD, staging_path_.c_str(), AT_FDCWD, destination_.c_str(), RENAME_EXCHANGE) == 0;
    };
    if (durability == Durability::scratch && swap()) return;
    if (rename(staging_path_.c_str(), destination_.c_str()) != 0) throw_file_error("cannot replace", destination_);
    staging_ = Staging::none;
    if (durability == Durability::flushed) flush_names_in(staging_path_.parent_path());
}

FileLock::FileLock(const fs::path& path, const Budget& budget, const std::function<void()>& on_wait)
    : file_{path, fs::is_directory(path) ? O_RDONLY : O_RDWR | O_CREAT} {
    for (bool first_try = true; flock(file_.descriptor(), LOCK_EX | LOCK_NB) != 0; first_try = false) {
        if (errno != EWOULDBLOCK) throw_file_error("cannot lock", path);
        if (first_try) on_wait();
        budget.check();
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
    }
}

}  // namespace unvex
