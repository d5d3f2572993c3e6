#include <unvex/server/job.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <unvex/server/events.hpp>
#include <unvex/server/request.hpp>

namespace unvex::server {
namespace {

using verbs::ExitStatus;

constexpr int ok = 200;
constexpr int bad_request = 400;
constexpr int limit_reached = 422;
constexpr int internal_error = 500;

std::string limit_named_by(std::string_view cause) {
    for (const char* limit : {"time", "memory"}) {
        if (cause.find(limit) != std::string_view::npos) return limit;
    }
    return "size";
}

}  // namespace

Job::Job(const verbs::Verb& verb) : Caller{stop_} {
    verb.fill(form_);
    if (form_.has_picture) {
        form_.choice("--picture", picture_format_, picture::format_names, "Also send a picture: svg, html or fragment");
    }
    form_.flag("--progress", wants_progress_, "Also send how far a long job has come");
    form_.add_common(options);
    options.json = true;
}

Job::~Job() {
    stop_ = true;
    outbox_.abandon();
    if (thread_.joinable()) thread_.join();
}

bool Job::can_be_requested() const {
    return std::ranges::none_of(form_.options,
                                [](const auto& option) { return option.is_required && option.key.empty(); });
}

void Job::start(std::string_view name, std::string_view body, const Limits& limits) {
    command = fmt::format("unvex web: {}{}", name, fill_in(form_, body));
    if (options.seconds > limits.seconds) {
        throw Refusal{limit_reached, fmt::format("time: this server's limit is {} s a job", limits.seconds), "time",
                      "time"};
    }
    if (options.megabytes > limits.megabytes) {
        throw Refusal{limit_reached, fmt::format("memory: this server's limit is {} MB a job", limits.megabytes),
                      "memory", "memory"};
    }
    options.megabytes = options.megabytes.value_or(std::min(limits.megabytes, limits.total_megabytes));
    // A job that has a deadline of its own gets a moment to hand in its best.
    most_seconds_ = limits.seconds + (options.seconds ? 1 : 0);
    total_megabytes_ = limits.total_megabytes;
    if (picture_format_) sheet.emplace(*picture_format_);
    thread_ = std::thread{[this] { work(); }};
}

void Job::work() {
    attempt([&] {
        perform(form_.run);
        // A search that was stopped has given its best, and should still say why it ended.
        if (status == ExitStatus::interrupted) throw Interrupted{};
    });
    outbox_.finish();
}

Outbox::Part Job::next_part() {
    Outbox::Part part = outbox_.take(std::chrono::milliseconds{100});
    // A deadline would also tell a search to run for that long, so the limit is kept from outside.
    if (seconds_since(start_) > most_seconds_) stop_ = true;
    // Each job keeps within its own limit, and many large ones could still starve the machine.
    if (!part.is_last && !stop_ && working_memory() > total_megabytes_ * megabyte) {
        is_crowded_out_ = true;
        stop_ = true;
    }
    return part;
}

int Job::http_status() const {
    return has_answered_ || first_error_ == 0 ? ok : first_error_.load();
}

void Job::print(std::string_view text) {
    if (!text.empty()) has_answered_ = true;
    outbox_.add_answers(text);
}

void Job::message(std::string_view text) {
    outbox_.add_event(message_event(text));
}

// A message about an input starts with its name, perhaps after `the` or `--`.
std::string Job::option_named_by(std::string_view cause) const {
    for (const std::string_view before : {"the ", "--"}) {
        cause.remove_prefix(cause.starts_with(before) ? before.size() : 0);
    }
    const std::string_view word = cause.substr(0, cause.find_first_of(" :'"));
    return std::ranges::count(form_.options, word, &verbs::Option::key) > 0 ? std::string{word} : "";
}

void Job::complain(ExitStatus failure, std::string_view cause) {
    Refusal refusal{internal_error, std::string{cause}};
    if (failure == ExitStatus::bad_input) refusal = {bad_request, std::string{cause}, option_named_by(cause)};
    if (failure == ExitStatus::limit_reached) refusal = {limit_reached, std::string{cause}, "", limit_named_by(cause)};
    if (failure == ExitStatus::interrupted && is_crowded_out_) {
        refusal = {limit_reached, fmt::format("the jobs together met this server's limit of {} MB", total_megabytes_),
                   "", "memory"};
    } else if (failure == ExitStatus::interrupted) {
        refusal = {limit_reached, fmt::format("the job met this server's time limit of {} s", most_seconds_), "",
                   "time"};
    }
    if (first_error_ == 0) first_error_ = refusal.http_status;
    outbox_.add_event(error_event(refusal));
    status = std::max(status, failure);
}

void Job::show_sheet() {
    if (sheet) outbox_.add_event(picture_event(sheet->text()));
}

void Job::show_progress(std::string_view stage, std::uint64_t done, std::uint64_t total) {
    if (wants_progress_) outbox_.set_progress(progress_event(stage, done, total));
}

}  // namespace unvex::server
