#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace unvex::hex {

// The tree of steps that led to the nodes of a search. It forgets the branches that have died out.
template <typename Step>
class Lineage {
public:
    using Line = std::uint32_t;
    static constexpr Line empty_line = ~Line{0};

    [[nodiscard]] std::size_t size() const { return links_.size(); }

    Line add(Line before, Step step) {
        links_.push_back({before, std::move(step)});
        return static_cast<Line>(links_.size() - 1);
    }

    [[nodiscard]] std::vector<Step> steps_of(Line line) const {
        std::vector<Step> steps;
        for (; line != empty_line; line = links_[line].before) steps.push_back(links_[line].step);
        std::ranges::reverse(steps);
        return steps;
    }

    // Keeps what the nodes' `line` members need, and may renumber those. It works only once the tree has doubled.
    template <typename Nodes>
    void prune(Nodes& nodes) {
        if (links_.size() < 2 * kept_ + 1024) return;
        std::vector<Line> renumbered(links_.size(), empty_line);
        for (const auto& node : nodes) {
            for (Line line = node.line; line != empty_line && renumbered[line] != 0; line = links_[line].before) {
                renumbered[line] = 0;
            }
        }
        kept_ = 0;
        for (std::size_t line = 0; line < links_.size(); ++line) {
            if (renumbered[line] == empty_line) continue;
            Link link = std::move(links_[line]);
            if (link.before != empty_line) link.before = renumbered[link.before];
            renumbered[line] = static_cast<Line>(kept_);
            links_[kept_++] = std::move(link);
        }
        links_.resize(kept_);
        for (auto& node : nodes) node.line = renumbered[node.line];
    }

private:
    struct Link {
        Line before;
        Step step;
    };

    std::vector<Link> links_;
    std::size_t kept_ = 0;
};

}  // namespace unvex::hex
