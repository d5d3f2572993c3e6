#include <unvex/cli/shell.hpp>

#include <memory>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include <unvex/core/pages.hpp>
#include <unvex/core/text.hpp>

namespace unvex::cli {
namespace fs = std::filesystem;

void Shell::draw_into(const std::string& file) {
    const std::optional<picture::Format> format = picture::format_of_file(file);
    if (!format) throw InputError{"--picture: " + in_quotes(file) + " ends in neither .svg nor .html"};
    // A name that cannot be written should be refused before a long search, and not after it.
    static_cast<void>(AtomicFile{file});
    sheet.emplace(*format);
    picture_file_ = file;
}

void Shell::show_sheet() {
    if (!sheet) return;
    const std::string text = sheet->text();
    write_file(picture_file_, AtomicFile::Durability::cached, [&](const ByteSink& sink) { sink(text); });
}

bool Shell::has_file(const std::string& name) const {
    std::error_code too_long_for_a_name;
    return fs::exists(name, too_long_for_a_name);
}

commands::InputStream Shell::open_file(const std::string& name) const {
    const std::string shown = name == "-" ? "standard input" : name;
    std::shared_ptr<OpenFile> file;
    try {
        if (name != "-") file = std::make_shared<OpenFile>(name, O_RDONLY);
    } catch (const std::system_error& error) {
        throw InputError{error.what()};
    }
    return {shown, [=](std::string& text) { return read_some(file ? file->descriptor() : STDIN_FILENO, shown, text); }};
}

void Shell::write_file(const std::string& name, AtomicFile::Durability durability, const verbs::Producer& produce) {
    AtomicFile file{name};
    produce([&](std::string_view bytes) { file.write(bytes); });
    file.commit(durability);
}

// The file is replaced whole, under a lock, so that a kill or a second run loses nothing.
void Shell::append_to_file(const std::string& name, const verbs::Producer& produce) {
    const FileLock lock{".", Budget{}, [] {}};
    write_file(name, AtomicFile::Durability::flushed, [&](const ByteSink& sink) {
        if (fs::exists(name)) {
            const Pages old = Pages::of_file(name);
            sink({old.as<const char>().data(), old.size()});
        }
        produce(sink);
    });
}

void Shell::make_folder_of(const std::string& name) {
    if (const fs::path folder = fs::path{name}.parent_path(); !folder.empty()) create_directories(folder);
}

bool Shell::user_goes_on() {
    if (isatty(STDIN_FILENO) == 0) return true;
    say("Enter for the next, q to quit: ");
    std::string answer;
    const bool has_answered = read_some(STDIN_FILENO, "standard input", answer);
    return has_answered && !upper_case(answer).starts_with('Q');
}

}  // namespace unvex::cli
