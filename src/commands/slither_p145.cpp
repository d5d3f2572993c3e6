#include <unvex/commands/slither_p145.hpp>

namespace unvex::commands {

DesignAnswer slither_design145(const slither::p145::DesignOptions& options, const Context& context) {
    namespace p145 = slither::p145;
    Budget budget = context.budget;
    if (!budget.deadline && !options.moves) budget.deadline = Clock::now() + std::chrono::seconds{10};
    slither::Puzzle board = p145::design(options, budget, context.progress);

    // The judge reads the board as it will be printed. That takes too little time to need a limit.
    const p145::File mode{"mode", options.mode == p145::Mode::with_zeros ? "0" : "1"};
    p145::Verdict verdict = p145::judge(mode, {"board", p145::output_of(board)}, mode, p145::Scoring::linear,
                                        Budget{.threads = 1, .deadline = {}});
    if (verdict.solutions != 1) throw InternalError{"the judge says of the board: " + verdict.line};
    return {std::move(board), std::move(verdict), options};
}

}  // namespace unvex::commands
