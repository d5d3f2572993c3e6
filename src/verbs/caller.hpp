#pragma once

// Whoever runs a verb: the command line, or one request to the server.

#include <atomic>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <unvex/commands/context.hpp>
#include <unvex/core/files.hpp>
#include <unvex/picture/sheet.hpp>

namespace unvex::verbs {

enum class ExitStatus : unsigned char {
    answered = 0,
    check_failed = 1,
    bad_input = 2,
    limit_reached = 3,
    interrupted = 130
};

[[nodiscard]] inline bool names_standard_output(std::string_view file) {
    return file == "-" || file == "/dev/stdout";
}

// The folder that a verb keeps files in. One that needs none must run where there is no home folder.
enum class Folder : unsigned char { none, cache, data, data_if_any };

// An input that has not been read yet: a file's name, or contents that came with a request.
struct Source {
    std::string name;
    std::optional<std::string> contents{};
};

struct CommonOptions {
    bool json = false;
    std::optional<std::uint64_t> threads;
    std::optional<double> seconds;
    std::optional<std::uint64_t> megabytes;
};

using Producer = std::function<void(const ByteSink&)>;

// The user's files and terminal. Only the command line has one, which is why no request can reach a file.
class Desk {
public:
    virtual ~Desk() = default;

    [[nodiscard]] virtual bool has_file(const std::string& name) const = 0;
    // `-` is standard input. Throws InputError if it cannot be opened.
    [[nodiscard]] virtual commands::InputStream open_file(const std::string& name) const = 0;
    // Both change the file whole or not at all.
    virtual void write_file(const std::string& name, AtomicFile::Durability durability, const Producer& produce) = 0;
    virtual void append_to_file(const std::string& name, const Producer& produce) = 0;
    virtual void make_folder_of(const std::string& name) = 0;

    // To standard error, as it is.
    virtual void say(std::string_view text) = 0;
    // In a terminal it waits for the user, and is false if they have had enough.
    [[nodiscard]] virtual bool user_goes_on() = 0;
};

class Caller {
public:
    explicit Caller(const std::atomic<bool>& stop) : stop_{stop} {}
    virtual ~Caller() = default;

    CommonOptions options;
    ExitStatus status = ExitStatus::answered;
    // As it was typed, for the results database.
    std::string command;
    // If a picture is wanted.
    std::optional<picture::Sheet> sheet;

    // Results: text, or lines of JSON.
    virtual void print(std::string_view text) = 0;
    virtual void message(std::string_view text) = 0;
    // Something has no answer, though the verb may go on.
    virtual void complain(ExitStatus failure, std::string_view cause);
    // Hands over the sheet as it is now. It is called when the verb ends, and a long one may call it sooner.
    virtual void show_sheet() = 0;

    [[nodiscard]] virtual bool has_desk() const { return false; }
    // Throws InputError if there is none.
    [[nodiscard]] virtual Desk& desk();

    [[nodiscard]] commands::Context context(Folder folder);
    [[nodiscard]] Budget budget() const;
    [[nodiscard]] bool was_stopped() const { return stop_; }

    // Throws InputError if it cannot be opened or is too long.
    [[nodiscard]] commands::Input read(const Source& source, std::size_t most_bytes = 64 * megabyte);
    [[nodiscard]] std::vector<commands::Input> read_all(std::span<const Source> sources);
    [[nodiscard]] commands::InputStream open(const Source& source);
    // For a verb that must answer even if its time is up or it is stopped before it starts.
    [[nodiscard]] commands::Input read_whatever_the_time(const Source& source, std::size_t most_bytes);

    // Gives `produce` a sink for the results, for `-`, or else for that file.
    void write(const std::string& name, AtomicFile::Durability durability, const Producer& produce);

    // Both add to the sheet, if there is one. What is too large to draw gets a complaint, and the verb goes on.
    void draw(const std::function<picture::Figure()>& figure);
    void draw_on(const std::function<void(picture::Sheet&)>& drawer);

    // Runs a verb, and shows what it has drawn, even if it then meets a limit.
    void perform(const std::function<void(Caller&)>& verb);
    // Runs a verb or a part of one, and turns what it throws into a complaint.
    void attempt(const std::function<void()>& part);

protected:
    virtual void show_progress(std::string_view stage, std::uint64_t done, std::uint64_t total) = 0;

private:
    [[nodiscard]] commands::InputStream open_within(const Budget& budget, const Source& source);
    [[nodiscard]] commands::Input read_within(const Budget& budget, const Source& source, std::size_t most_bytes);

    const std::atomic<bool>& stop_;
    bool has_refused_a_figure_ = false;
    Clock::time_point start_ = Clock::now();
};

}  // namespace unvex::verbs
