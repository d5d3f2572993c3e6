#pragma once

#include <optional>
#include <span>
#include <vector>

#include <unvex/pc/placements.hpp>
#include <unvex/pc/solver/position.hpp>
#include <unvex/pc/table/table.hpp>

namespace unvex::pc {

// Takes the solver from classes back to fields. Moves come in the order that breaks ties: the active piece's targets
// by ascending hash, and then the held piece's.
class RealMoves {
public:
    struct Played {
        Move move;
        Position next;
    };

    RealMoves(const Table& table, const Kicks& kicks) : table_{table}, placements_{placements_of_every_piece(kicks)} {}

    // The first move that leads to a position which `accepts` agrees to.
    template <typename Accepts>
    [[nodiscard]] std::optional<Played> first(Field field, Position position, const Accepts& accepts) const {
        std::optional<Played> found;
        visit_until(field, position, [&](const Played& played) {
            if (accepts(played.next)) found = played;
            return found.has_value();
        });
        return found;
    }

    [[nodiscard]] std::vector<Played> all(Field field, Position position) const {
        std::vector<Played> moves;
        visit_until(field, position, [&](const Played& played) {
            moves.push_back(played);
            return false;
        });
        return moves;
    }

private:
    template <typename Visit>
    void visit_until(Field field, Position position, const Visit& visit) const {
        const auto visit_piece = [&](Piece placed, Piece held) {
            if (table_.moves(position.layer(), placed).from(position.class_id()).count == 0) return false;
            return std::ranges::any_of(placements_[id(placed)].targets(field), [&](Field target) {
                const std::optional<Table::Entry> entry = table_.find(target);
                return entry && visit(Played{{placed, target}, position.after_move(held).with_class(entry->class_id)});
            });
        };
        if (visit_piece(position.active(), position.hold()) || position.active() == position.hold()) return;
        visit_piece(position.hold(), position.active());
    }

    const Table& table_;
    PerPiece<Placements> placements_;
};

}  // namespace unvex::pc
