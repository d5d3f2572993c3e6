#pragma once

// Each answer as one line of JSON, without its end.

#include <unvex/commands/slither_p145.hpp>
#include <unvex/commands/slither_setting.hpp>

namespace unvex::commands {

[[nodiscard]] std::string json_of(const slither::Entry& entry, const CountAnswer& answer);
[[nodiscard]] std::string json_of(const slither::Entry& entry, const SolveAnswer& answer);
[[nodiscard]] std::string json_of(const slither::Entry& entry, const OneSolution& answer);
[[nodiscard]] std::string json_of(const slither::Entry& entry, const GenerateAnswer& answer);
[[nodiscard]] std::string json_of(const slither::Entry& entry, const RateAnswer& answer);
[[nodiscard]] std::string json_of(const slither::Entry& entry, const MinimizeAnswer& answer);
[[nodiscard]] std::string json_of(const slither::Entry& entry, const AmbiguityAnswer& answer);
[[nodiscard]] std::string json_of(const slither::Entry& entry, const VerifyAnswer& answer);
[[nodiscard]] std::string json_of(const slither::Entry& entry, const HintAnswer& answer);
[[nodiscard]] std::string json_of(const slither::Entry& entry, const ConvertAnswer& answer);
[[nodiscard]] std::string json_of(const slither::p145::Verdict& verdict);
[[nodiscard]] std::string json_of(const DesignAnswer& answer);

// Such lines can be read again if they have `rows`, `cols` and `cells`.
[[nodiscard]] bool is_json(std::string_view text);
void read_json_entries(std::string_view text, const slither::EntrySink& sink);

}  // namespace unvex::commands
