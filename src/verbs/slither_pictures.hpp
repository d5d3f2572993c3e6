#pragma once

// Slitherlink's answers on a sheet.

#include <unvex/commands/slither_setting.hpp>
#include <unvex/picture/sheet.hpp>

namespace unvex::verbs {

void draw(const slither::Entry& entry, const commands::CountAnswer& answer, picture::Sheet& sheet);
void draw(const slither::Entry& entry, const commands::SolveAnswer& answer, picture::Sheet& sheet);
void draw(const slither::Entry& entry, const commands::OneSolution& answer, picture::Sheet& sheet);
void draw(const slither::Entry& entry, const commands::GenerateAnswer& answer, picture::Sheet& sheet);
void draw(const slither::Entry& entry, const commands::RateAnswer& answer, picture::Sheet& sheet);
void draw(const slither::Entry& entry, const commands::MinimizeAnswer& answer, picture::Sheet& sheet);
void draw(const slither::Entry& entry, const commands::AmbiguityAnswer& answer, picture::Sheet& sheet);
void draw(const slither::Entry& entry, const commands::VerifyAnswer& answer, picture::Sheet& sheet);
void draw(const slither::Entry& entry, const commands::HintAnswer& answer, picture::Sheet& sheet);
void draw(const slither::Entry& entry, const commands::ConvertAnswer& answer, picture::Sheet& sheet);

}  // namespace unvex::verbs
