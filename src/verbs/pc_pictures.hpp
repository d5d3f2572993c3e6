#pragma once

// Perfect clears' answers on a sheet.

#include <unvex/commands/pc_chance.hpp>
#include <unvex/commands/pc_known_json.hpp>
#include <unvex/picture/sheet.hpp>

namespace unvex::verbs {

// The best move, or every first move if the answer has them.
void draw(const commands::ChanceAnswer& answer, picture::Sheet& sheet);

void draw(const commands::PercentAnswer& answer, const commands::Extent& extent, picture::Sheet& sheet);
void draw(const commands::PathAnswer& answer, const commands::Extent& extent, picture::Sheet& sheet);
void draw(const commands::MinimalsAnswer& answer, const commands::Extent& extent, picture::Sheet& sheet);
void draw(const commands::Gallery& gallery, const commands::Extent& extent, picture::Sheet& sheet);
void draw(const commands::SavesAnswer& answer, const commands::Extent& extent, picture::Sheet& sheet);
void draw(const commands::CoverAnswer& answer, const commands::Extent& extent, picture::Sheet& sheet);
void draw(const commands::Converted& converted, const commands::Extent& extent, picture::Sheet& sheet);

}  // namespace unvex::verbs
