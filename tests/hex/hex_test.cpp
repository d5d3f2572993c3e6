#include <unvex/hex/formats.hpp>
#include <unvex/hex/play/player.hpp>
#include <unvex/hex/play/reach.hpp>
#include <unvex/hex/play/speller.hpp>
#include <unvex/hex/play/trail.hpp>

#include "hex/reference.hpp"
#include "support/fixtures.hpp"
#include "support/hex_samples.hpp"

namespace unvex::hex {
namespace {

using testing::draw;

// Small, with everything that the contest's problems lacked: odd top rows, far pivots, full rows, huge units.
Problem odd_problem(int width, Random& random) {
    Problem problem = testing::random_problem(width, draw(1, 9, random), random() % 12, random);
    for (Unit& unit : problem.units) {
        const int down = random() % 4 == 0 ? draw(-2, 2, random) : 0;
        for (Cell& member : unit.members) member.y += down;
        if (random() % 12 == 0) unit.pivot = {draw(-40, 40, random), draw(-8, 8, random)};
    }
    for (int x = random() % 6 == 0 ? 0 : width; x < width; ++x) problem.filled.push_back({x, problem.height - 1});
    return problem;
}

// Over few letters, so that they overlap and lie inside each other.
Phrases random_phrases(std::string_view alphabet, Random& random) {
    Phrases phrases;
    for (int count = draw(0, 5, random); count > 0; --count) {
        std::string phrase(between(1, 6, random), ' ');
        for (char& letter : phrase) letter = alphabet[random() % alphabet.size()];
        add_phrase(phrase, phrases);
    }
    return phrases;
}

int width_for(int round, Random& random) {
    constexpr std::array edges{31, 32, 33, 63, 64, 65, 127, 128};
    return round % 8 == 0 ? edges[random() % edges.size()] : draw(1, 9, random);
}

std::int64_t score_by_reference(const Problem& problem, std::string_view letters, const Phrases& phrases) {
    reference::Game game{problem, problem.seeds[0]};
    return std::ranges::all_of(letters, [&](char letter) { return game.apply(letter); }) ? game.score(phrases) : -1;
}

TEST(HexJudge, AgreesWithTheReferenceOnRandomPlay) {
    Random random{1};
    constexpr std::string_view alphabet = "pbaldkpbalEI!\n";
    int faults = 0;
    std::int64_t rows = 0;
    for (int round = 0; round < 1500; ++round) {
        const Problem problem = odd_problem(draw(1, 6, random), random);
        const Phrases phrases = random_phrases("pbalei!", random);
        reference::Game game{problem, problem.seeds[0]};
        std::string letters;
        bool is_legal = true;
        for (int tries = 0; tries < 90 && is_legal; ++tries) {
            const char letter = random() % 2000 == 0 ? '6' : alphabet[random() % alphabet.size()];
            reference::Game next = game;
            const bool was_legal = next.apply(letter);
            if (!was_legal && random() % 60 != 0) continue;
            is_legal = was_legal;
            game = next;
            letters += letter;
        }
        const Verdict verdict = Judge{problem, PhraseCounter{phrases}}.replay(problem.seeds[0], letters);
        ASSERT_EQ(verdict.score, is_legal ? game.score(phrases) : 0) << written(problem) << letters;
        ASSERT_EQ(verdict.fault.value_or(Fault{}).command, is_legal ? 0 : letters.size());
        faults += is_legal ? 0 : 1;
        rows += verdict.rows_cleared;
    }
    EXPECT_GT(faults, 100);
    EXPECT_GT(rows, 100);
}

TEST(HexRules, FollowTheWorkedExamples) {
    Source source{17, 1 << 15};
    for (const std::size_t unit : {0U, 24107U, 16552U, 12125U, 9427U}) EXPECT_EQ(source.next(), unit);
    EXPECT_EQ(move_score(3, 2, 3), 363);
    EXPECT_EQ(shape_of({{{0, 0}, {1, 0}, {2, 0}}, {1, 0}}, 10).period(), 3);
    EXPECT_EQ(shape_of({{{0, 0}, {1, 0}, {2, 0}}, {1, 0}}, 10).spawn, (Cell{4, 0}));
}

template <typename Row>
std::set<reference::Cells> locks_of(const Kit<Row>& kit, const Piece<Row>& piece, int width) {
    std::set<reference::Cells> locks;
    const auto note = [&](const Descent<Row>& descent, const auto&, const Plane<Row>& reached) {
        for (unsigned turn = 0; turn < piece.period(); ++turn) {
            const Footprint<Row>& print = piece.footprint(descent.row(), turn);
            for (Row columns = (reached & descent.lockable()).lanes[turn]; columns != 0; columns &= columns - 1) {
                reference::Cells cells;
                for (const Cell member : print.members) {
                    cells.insert({first_column_in(columns) + member.x, descent.row() + print.top + member.y});
                }
                locks.insert(cells);
            }
        }
    };
    if (piece.can_spawn(kit.board)) for_each_reached_row<Row>(piece, kit.board, width, 0, piece.spawn(), note);
    return locks;
}

TEST(HexPlayer, ReachesTheLocksThatTheReferenceDoes) {
    Random random{2};
    const Phrases none;
    const Lexicon lexicon{none};
    for (int round = 0; round < 400; ++round) {
        Problem problem = odd_problem(width_for(round, random), random);
        problem.source_length = 1;
        const std::size_t unit = deal_for(problem, problem.seeds[0], 1)[0];
        const auto locks = std::visit([&](const auto& kit) { return locks_of(kit, kit.pieces[unit], problem.width); },
                                      Course{problem, lexicon}.kit);
        ASSERT_EQ(locks, reference::Game(problem, problem.seeds[0]).possible_locks()) << written(problem);
    }
}

TEST(HexPlayer, HasTrailsThatAllowNoRepeat) {
    Random random{3};
    constexpr std::array in_row{Command::west, Command::east, Command::clockwise, Command::counter_clockwise};
    for (int round = 0; round < 4000; ++round) {
        const Shape shape{{}, std::vector<std::vector<Offset>>(std::array{1U, 2U, 3U, 6U}[random() % 4])};
        Trail trail;
        Position position;
        std::set<std::pair<int, unsigned>> seen{{0, 0}};
        for (int tries = 0; tries < 40; ++tries) {
            const Command command = in_row[random() % in_row.size()];
            const bool slides = !is_turn(command) && random() % 6 == 0;
            const std::optional<Trail> next =
                slides ? trail.after_slide(command) : trail.after(command, shape.period());
            for (int steps = slides ? draw(1, 12, random) : 1; next && steps > 0; --steps) {
                position = shape.after(position, command);
                ASSERT_TRUE(seen.insert({position.pivot.x, position.turn}).second);
            }
            trail = next.value_or(trail);
        }
        EXPECT_GT(seen.size(), 1);
    }
}

TEST(HexPlayer, PlansWhatTheGameThenScoresWithoutPhrases) {
    Random random{4};
    const Phrases none;
    const Lexicon lexicon{none};
    for (int round = 0; round < 300; ++round) {
        const Problem problem = odd_problem(width_for(round, random), random);
        const Course course{problem, lexicon};
        const Deal deal = deal_for(problem, problem.seeds[0], problem.source_length);
        const Plan plan = plan_game(course, deal, {.weights = {}, .widest = 5, .spelled_units = random() % 15}, {});
        const std::string letters = spell_game(course, deal, plan.locks, {}, {});
        ASSERT_EQ(score_by_reference(problem, letters, none), std::llround(plan.estimate)) << written(problem);
    }
}

TEST(HexPlayer, PlaysWholeLegalGamesWithAnyPhrasesOnEveryInstructionSet) {
    Random random{5};
    for (int round = 0; round < 200; ++round) {
        const Problem problem = odd_problem(width_for(round, random), random);
        const Phrases phrases = random_phrases("pbaldk", random);
        for (const InstructionSet instructions : testing::supported_instruction_sets()) {
            const Budget budget{.threads = 1, .deadline = {}, .instructions = instructions};
            const PlayedGame game = play({&problem, 1}, phrases, {.width = 3}, budget)[0][0];
            ASSERT_EQ(score_by_reference(problem, game.commands, phrases), game.verdict.score) << written(problem);
            ASSERT_NE(game.verdict.ending, Ending::commands_ran_out) << written(problem);
        }
    }
}

TEST(HexPlayer, FindsTheBestGameOfATinyProblem) {
    const Problem problem{1, 3, 2, {}, {{{{0, 0}}, {0, 0}}}, 2, {0}};
    for (const Phrases& phrases :
         {Phrases{"pb"}, Phrases{"bap", "ap"}, Phrases{"lpa", "pal", "bb"}, Phrases{"papa", "bl"}}) {
        EXPECT_EQ(play({&problem, 1}, phrases, {.width = 100}, {})[0][0].verdict.score,
                  reference::best_score({problem, 0}, "pbal", phrases))
            << phrases[0];
    }
}

std::string refusal_of(std::string_view text) {
    try {
        static_cast<void>(read_document(text));
    } catch (const InputError& error) {
        return std::to_string(error.line()) + " " + error.what();
    }
    return "";
}

TEST(HexFormats, NameTheFieldThatIsWrong) {
    const std::string good = written(Problem{1, 4, 5, {{3, 4}}, {{{{0, 0}, {1, 0}}, {2, 2}}}, 6, {7}});
    EXPECT_EQ(written(read_problem("\xef\xbb\xbf\r\n" + good + "\r\n")), good);
    const std::array<std::array<const char*, 3>, 8> cases{{
        {R"("x":3)", R"("x":4)", "filled[0]: (4, 4) is off the board"},
        {R"({"x":0,"y":0},{"x":1,"y":0})", "", "units[0].members: the list is empty"},
        {R"("x":1)", R"("x":0)", "units[0].members[1]: (0, 0) is listed twice"},
        {R"("width":4)", R"("width":4000)", "width: 4000 is not a whole number from 1 to 1000"},
        {R"("height":5)", R"("height":"5")", "height: expected a whole number, found a JSON string"},
        {"pivot", "pilot", "units[0]: `pivot` is missing"},
        {"[7]", "[1,-7]", "sourceSeeds[1]: -7 is not"},
        {"[7]", "\n\n[7,]", "3 malformed JSON at ']}'"},
    }};
    for (const auto& [old, replacement, cause] : cases) {
        EXPECT_THAT(refusal_of(std::string{good}.replace(good.find(old), std::strlen(old), replacement)),
                    testing::HasSubstr(cause));
    }
    EXPECT_EQ(refusal_of(" \n"), "0 the file is empty");
}

TEST(HexFormats, ReadPhrasesAsPeopleSaveThem) {
    Phrases phrases;
    add_phrases_of_file(
        "\xef\xbb\xbf"
        "Ei!\r\n\r\n  busy bee \r\n\"a \"\r\nEI!  # again",
        phrases);
    EXPECT_EQ(phrases, (Phrases{"ei!", "busy bee", "a "}));
    EXPECT_THROW(add_phrase("route 66", phrases), InputError);
}

}  // namespace
}  // namespace unvex::hex
