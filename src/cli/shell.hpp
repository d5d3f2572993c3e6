#pragma once

// The command line as a caller of verbs: results go to the console, and inputs are the user's files.

#include <unvex/cli/console.hpp>
#include <unvex/verbs/caller.hpp>

namespace unvex::cli {

class Shell : public verbs::Caller, public verbs::Desk {
public:
    using Caller::Caller;

    Console console;

    // Throws if the name ends in neither .svg nor .html, or cannot be written.
    void draw_into(const std::string& file);

    void print(std::string_view text) override { console.print(text); }
    void message(std::string_view text) override { console.message(text); }
    void show_sheet() override;
    [[nodiscard]] bool has_desk() const override { return true; }
    [[nodiscard]] Desk& desk() override { return *this; }

    [[nodiscard]] bool has_file(const std::string& name) const override;
    [[nodiscard]] commands::InputStream open_file(const std::string& name) const override;
    void write_file(const std::string& name, AtomicFile::Durability durability,
                    const verbs::Producer& produce) override;
    void append_to_file(const std::string& name, const verbs::Producer& produce) override;
    void make_folder_of(const std::string& name) override;
    void say(std::string_view text) override { console.say(text); }
    [[nodiscard]] bool user_goes_on() override;

protected:
    void show_progress(std::string_view stage, std::uint64_t done, std::uint64_t total) override {
        console.show_progress(stage, done, total);
    }

private:
    std::string picture_file_;
};

}  // namespace unvex::cli
