#pragma once

#include <cstddef>
#include <vector>

#include <unvex/slither/lattice.hpp>

namespace unvex::slither {

// The two ends and the length of each path of lines, so that a loop is seen as it closes. Lines are taken back in the
// reverse of the order in which they came.
class Paths {
public:
    struct Path {
        Place one_end;
        Place other_end;
        unsigned length;
    };

    explicit Paths(const Lattice& lattice) : ends_(lattice.places() / 2), joins_(lattice.places() / 4) {
        lattice.for_each_point([&](Place point, unsigned) { end_at(point) = {point, 0}; });
    }

    [[nodiscard]] unsigned lines() const { return lines_; }

    // The path that ends at a point, which must have fewer than two lines.
    [[nodiscard]] Path from(Place end) const { return {end, ends_[end / 2].far_end, ends_[end / 2].length}; }

    // The ends that a path had just after a line, counted from 0, was joined to it.
    [[nodiscard]] std::array<Place, 2> ends_after(unsigned line) const {
        return {joins_[line].first.far_end, joins_[line].second.far_end};
    }

    // Adds the line between the ends of two different paths, and returns the path that it makes.
    Path join(Place one, Place other) {
        const End first = end_at(one);
        const End second = end_at(other);
        joins_[lines_++] = {one, other, first, second};
        const unsigned length = first.length + second.length + 1;
        end_at(first.far_end) = {second.far_end, length};
        end_at(second.far_end) = {first.far_end, length};
        return {first.far_end, second.far_end, length};
    }

    void keep_first(unsigned lines) {
        while (lines_ > lines) {
            const Join& join = joins_[--lines_];
            end_at(join.first.far_end) = {join.one, join.first.length};
            end_at(join.second.far_end) = {join.other, join.second.length};
        }
    }

private:
    struct End {
        Place far_end;
        unsigned length;
    };

    struct Join {
        Place one;
        Place other;
        End first;
        End second;
    };

    End& end_at(Place point) { return ends_[point / 2]; }

    std::vector<End> ends_;
    std::vector<Join> joins_;
    unsigned lines_ = 0;
};

// The edge that would close a path, or 0 if its ends are not neighbours.
[[nodiscard]] inline Place closing_edge(const Paths::Path& path, const Lattice& lattice) {
    const unsigned gap = path.one_end > path.other_end ? path.one_end - path.other_end : path.other_end - path.one_end;
    return path.length > 1 && (gap == 2 || gap == 2 * lattice.width()) ? (path.one_end + path.other_end) / 2 : 0;
}

}  // namespace unvex::slither
