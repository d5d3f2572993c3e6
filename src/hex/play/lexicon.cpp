#include <unvex/hex/play/lexicon.hpp>

#include <algorithm>
#include <map>
#include <numeric>

#include <unvex/hex/play/trail.hpp>

namespace unvex::hex {
namespace {

constexpr std::size_t longest_overlap = 64;

Command command_for(char letter) {
    return command_of(letter).value_or(Command::west);
}

int descents_in(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(text, is_descent, command_for));
}

// Rows are what a phrase costs. Its other letters only break ties.
float effort_for(std::string_view text) {
    return static_cast<float>(descents_in(text)) + 0.1F * static_cast<float>(text.size());
}

bool fits_one_unit(std::string_view phrase, unsigned period) {
    std::optional<Trail> trail = Trail{};
    for (const char letter : phrase) {
        trail = is_descent(command_for(letter)) ? Trail{} : trail->after(command_for(letter), period);
        if (!trail) return false;
    }
    return true;
}

}  // namespace

Lexicon::Lexicon(const Phrases& phrases) {
    for (std::size_t index = 0; index < phrases.size(); ++index) {
        const std::string& phrase = phrases[index];
        entries_.push_back(
            {index, points_per_letter * static_cast<int>(phrase.size()), descents_in(phrase), effort_for(phrase)});
    }
    std::ranges::stable_sort(entries_, {}, &Entry::effort);
    entries_.resize(std::min(entries_.size(), capacity));
    for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
        all_ |= PhraseSet{1} << entry;
        if (std::ranges::none_of(phrases[entries_[entry].index], is_turn, command_for)) {
            without_turns_ |= PhraseSet{1} << entry;
        }
    }
    grow_tree(phrases);
    rank_fillers(phrases);
}

void Lexicon::grow_tree(const Phrases& phrases) {
    nodes_.push_back({});
    std::map<std::pair<Stem, char>, Stem> children;
    std::vector<std::vector<Stem>> stems_of(entries_.size());
    for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
        const std::string_view phrase = phrases[entries_[entry].index];
        stems_of[entry] = {no_stem};
        for (std::size_t length = 0; length < phrase.size(); ++length) {
            const auto [child, is_new] =
                children.try_emplace({stems_of[entry].back(), phrase[length]}, static_cast<Stem>(nodes_.size()));
            if (is_new) {
                nodes_.push_back(
                    {.text = phrase.substr(0, length + 1), .effort_before = effort_for(phrase.substr(0, length))});
            }
            nodes_[child->second].leads_to |= PhraseSet{1} << entry;
            stems_of[entry].push_back(child->second);
        }
    }
    for (const auto& [edge, child] : children) add_branch(nodes_[edge.first], child);
    for (Node& node : nodes_) finish_node(node, stems_of);
}

// Of two branches with one letter, the first stays.
void Lexicon::add_branch(Node& node, Stem stem) {
    const char letter = nodes_[stem].text.back();
    if (std::ranges::any_of(node.branches, [&](const Branch& old) { return text_of(old.stem).back() == letter; })) {
        return;
    }
    node.branches.push_back({nodes_[stem].leads_to, stem, command_for(letter)});
    node.ahead |= nodes_[stem].leads_to;
}

// An unfinished phrase has earned nothing, so giving it up is no better than never starting it. Only where a phrase has
// just ended must a branch also lead into one that overlaps it.
void Lexicon::finish_node(Node& node, std::span<const std::vector<Stem>> stems_of) {
    for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
        if (!node.text.ends_with(text_of(stems_of[entry].back()))) continue;
        node.completed |= PhraseSet{1} << entry;
        node.points += entries_[entry].points;
    }
    if (node.points == 0) return;
    for (std::size_t overlap = std::min(node.text.size() - 1, longest_overlap); overlap > 0; --overlap) {
        for (const std::vector<Stem>& stems : stems_of) {
            if (overlap + 1 < stems.size() && node.text.ends_with(text_of(stems[overlap]))) {
                add_branch(node, stems[overlap + 1]);
            }
        }
    }
}

void Lexicon::rank_fillers(const Phrases& phrases) {
    for (unsigned period = 1; period < fillers_.size(); ++period) {
        std::vector<float> rates;
        for (const Entry& entry : entries_) {
            // One that needs a lock can come once for each unit at most.
            const float share = fits_one_unit(phrases[entry.index], period) ? 1 : 0.01F;
            rates.push_back(share * static_cast<float>(entry.points) / (static_cast<float>(entry.descents) + 0.01F));
        }
        std::vector<std::size_t> order(entries_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater{}, [&](std::size_t entry) { return rates[entry]; });
        fillers_[period] = {0};
        for (const std::size_t entry : order) {
            fillers_[period].push_back(fillers_[period].back() | (PhraseSet{1} << entry & possible(period > 1)));
        }
    }
}

float Lexicon::credit_for(Stem stem, PhraseSet phrases, float extra) const {
    float best = 0;
    if (stem == no_stem) return best;
    for (const Branch& branch : branches_of(stem)) {
        for_each_phrase(branch.leads_to & phrases, [&](std::size_t phrase) {
            const Entry& entry = entries_[phrase];
            best = std::max(
                best, (static_cast<float>(entry.points) + extra) * nodes_[branch.stem].effort_before / entry.effort);
        });
    }
    return best;
}

}  // namespace unvex::hex
