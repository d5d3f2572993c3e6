#pragma once

// Hydra's dialogue, line for line. Its errors are InputErrors that hold Hydra's own message.

#include <functional>
#include <iosfwd>
#include <optional>

#include <unvex/commands/context.hpp>
#include <unvex/core/files.hpp>
#include <unvex/pc/rules.hpp>

namespace unvex::commands {

// The version of Hydra whose behaviour this is.
inline constexpr std::string_view hydra_version = "Hydra v0.4.20240203";

// What -f, -m and -s set, as flags and as commands of the dialogue. Each takes a number from the front of the stream.
struct HydraSettings {
    pc::Field field;
    unsigned threads = available_cores();
    unsigned see = 7;

    void read_field(std::istream& stream);
    void read_threads(std::istream& stream);
    void read_see(std::istream& stream);
};

struct HydraRequest {
    HydraSettings settings;
    bool boolean = false;
    bool decision = false;
    bool echo = false;
    bool two_line = false;
    bool weighted = false;
    // Fetches weights.txt, or throws.
    std::function<Input()> weights;

    // Throws if two of the modes exclude each other.
    void check_modes() const;
};

struct HydraStreams {
    std::istream& input;
    ByteSink dialogue;
    ByteSink results;
    // Takes the whole of tree_data.js, once a query.
    ByteSink tree;
};

void pc_hydra(const HydraRequest& request, const HydraStreams& streams, const Context& context);

}  // namespace unvex::commands
