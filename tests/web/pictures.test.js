// Each picture as a file, opened with no network.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fieldOn } from "./drawings.js";
import { project, sees, startWorkbench } from "./support.js";

const setUp = "v115@9gD8DeF8CeG8BeH8CeC8JeAgH";
const hive = ["examples/hive.json", "examples/hive-games.json"].map((name) => join(project, name));
const phrases = ["--phrases", join(project, "examples/phrases.txt")];
const hostile = `</script></title><img src=x onerror=alert(1)>'"&, "1,000";`;

let bench;
before(async () => (bench = await startWorkbench()));
after(() => bench.stop());

const json = (words, input) =>
    bench
        .unvex([...words, "--json"], input)
        .trim()
        .split("\n")
        .map(JSON.parse);
const saying = (page) => page.locator(".saying").first().textContent();

test("a tree leads to the clear, with the chances of the solver", async () => {
    const [answer] = json(["pc", "tree", "OTJLISO", "1", "--out", "tree.html"]);
    await bench.withPage("tree.html", async (page) => {
        await sees(page, ".chance", `(${answer.wins}/${answer.total})`);
        assert.equal(await fieldOn(page, "unvex-tree"), answer.move.drawing.reverse().join(""));
        assert.deepEqual(await page.locator(".reveals b").allTextContents(), ["Z"]);
        await page.keyboard.press("z");
        const rest = (answer.move.hold ? "T" : "O") + "JLISOZ";
        const [next] = json(["pc", "chance", rest, "7", "--field", answer.move.field]);
        await sees(page, ".chance", `(${next.wins}/${next.total})`);
        assert.equal((await page.locator(".queue b").allTextContents()).join(""), rest);
        for (let move = 1; move < 10; move++) {
            await page
                .locator(".reveals button", { hasText: /100%|Next move/ })
                .first()
                .click();
        }
        assert.equal(await saying(page), "Perfect clear!");
        await page.keyboard.press("Backspace");
        assert.doesNotMatch(await fieldOn(page, "unvex-tree"), /_/);
    });
});

test("a saved tree opens in the same viewer, and shows a lost branch", async () => {
    bench.unvex(["pc", "tree", "OI", "JLT", "--field", "206677983231", "--out", "tree_data.js"]);
    bench.unvex(["pc", "view", "tree_data.js", "--picture", "view.html"]);
    await bench.withPage("view.html", async (page) => {
        await sees(page, ".chance", "33.33% (2/6)");
        assert.deepEqual(await page.locator(".reveals button").allTextContents(), ["J50%", "L50%", "T0%"]);
        await page.keyboard.press("t");
        assert.match(await saying(page), /No perfect clear/);
    });
});

test("a gallery links to the fumens of the answer", async () => {
    const [answer] = json(["pc", "minimals", "-t", setUp, "-p", "*p4", "--picture", "minimals.html"]);
    await bench.withPage("minimals.html", async (page) => {
        const fumens = await page.$$eval("figure a", (links) => links.map((link) => link.search.slice(1)));
        assert.deepEqual(
            fumens,
            answer.solutions.map(({ fumen }) => fumen),
        );
    });
});

test("a sheet of puzzles prints without its solutions", async () => {
    bench.unvex(["slither", "generate", "--size", "7x7", "--count", "3", "--picture", "sheet.html"]);
    await bench.withPage("sheet.html", async (page) => {
        assert.equal(await page.locator("svg:visible").count(), 3);
        assert.equal(await page.locator(".line:visible").count(), 0);
        await page.getByText("Solutions").click();
        await page.emulateMedia({ media: "print" });
        assert.equal(await page.locator("svg:visible").count(), 6);
    });
});

test("hints come one at a time", async () => {
    const [{ hints }] = json(["slither", "hint", "5x5t0:a3a3a22c12a32c11a3c", "--steps", "4", "--picture", "h.html"]);
    await bench.withPage("h.html", async (page) => {
        await page.getByRole("slider").fill("1");
        assert.equal(await saying(page), hints[1].reason);
        assert.equal(await page.locator(".later").count(), 2);
    });
});

test("a board of stones shows each sum", async () => {
    bench.unvex(["stones", "score", "-", "--picture", "stones.html"], "0 0 2 2");
    await bench.withPage("stones.html", async (page) => {
        await page.getByRole("slider").press("Home");
        for (let number = 2; number <= 16; number++) {
            await page.keyboard.press("ArrowRight");
            const terms = (await page.locator(".term").allTextContents()).map(Number);
            assert.equal(
                terms.reduce((sum, term) => sum + term),
                number,
            );
            assert.equal(await saying(page), `${number} = ${terms.join(" + ")}`);
            assert.equal(await page.locator(".later").count(), 16 - number);
        }
    });
});

test("a hunt has its board and its curve", async () => {
    bench.unvex(["stones", "hunt", "3", "--until", "28", "--picture", "hunt.html"]);
    await bench.withPage("hunt.html", async (page) => {
        await sees(page, "figcaption", "3 ones reach 28");
        assert.match(await page.locator(".curve").getAttribute("aria-label"), /rises to 28/);
    });
});

test("a replay ends at the judge's score, and can be scrubbed back", async () => {
    const [game] = json(["hex", "show", ...hive, ...phrases, "--seed", "7", "--picture", "hex.html"]);
    await bench.withPage("hex.html", async (page) => {
        assert.equal(await page.locator(".hex .full").count(), 8);
        await page.getByLabel("Next unit").click();
        // The first unit fills the bottom row.
        assert.equal(await page.locator(".hex .full").count(), 8 + 3 - 9);
        assert.ok((await page.locator("unvex-tape .phrase").count()) > 0);
        await page.getByLabel("Speed").selectOption("10000");
        await page.getByText("Play", { exact: true }).click();
        await sees(page, ".saying", `Score ${game.score} · units ${game.units} · rows ${game.rows}`);
        assert.equal(await page.locator(".hex .full").count(), 8 + 3 * game.units - 9 * game.rows);
        await page.getByRole("slider").fill("0");
        assert.equal(await page.locator(".hex .full").count(), 8);
    });
});

test("a plan carries every item to the top", async () => {
    const [{ steps }] = json(["elevator", "solve", "--pairs", "12x1 13x1", "--part", "1", "--picture", "plan.html"]);
    await bench.withPage("plan.html", async (page) => {
        const heights = () =>
            page.$$eval(".item", (items) => new Set(items.map((item) => item.getBoundingClientRect().y)).size);
        assert.equal(await heights(), 3);
        await page.getByRole("slider").press("End");
        assert.match(await saying(page), new RegExp(`^${steps}\\. up to 4`));
        assert.equal(await heights(), 1);
    });
});

test("what users wrote stays text", async () => {
    const games = JSON.parse(readFileSync(hive[1], "utf8")).map((game) => ({ ...game, tag: hostile }));
    writeFileSync(join(bench.folder, "tagged.json"), JSON.stringify(games));
    const named = JSON.stringify({ name: hostile, rows: 1, cols: 1, cells: "4" });
    // An empty field, with the comment `</script><b>`.
    const commented = "v115@vhAAgWUAlM3zAzFS5DQPVABF4y2Bi4i9B";
    const [{ pages }] = json(["pc", "fumen", commented]);
    assert.match(pages[0].comment, /</);
    for (const [words, input, text] of [
        [["hex", "show", hive[0], "tagged.json"], "", hostile],
        [["slither", "solve", "-"], named, hostile],
        [["pc", "fumen", commented], "", pages[0].comment],
    ]) {
        for (const file of ["hostile.html", "hostile.svg"]) {
            bench.unvex([...words, "--picture", file], input);
            await bench.withPage(file, async (page) => {
                const shown = await page.$$eval("figcaption, text", (parts) =>
                    parts.map((part) => part.textContent).join(" "),
                );
                assert.ok(shown.includes(text), shown);
                assert.equal(await page.locator("img, b, parsererror").count(), 0);
            });
        }
    }
});

test("every verb's SVG is well formed", async () => {
    const puzzle = "3x3t0:3c2d";
    for (const [line, input] of [
        ["pc chance OTJLISO 1 --moves"],
        ["pc tree OTJLISO 1"],
        ...["percent", "path", "minimals", "saves"].map((verb) => [`pc ${verb} -t ${setUp} -p *p4`]),
        ["pc cover -t v115@vhFRQJUGJKJJvMJTNJGBJ -p *p7"],
        ["pc setup -t IIII______/IIII______/IIII______ --fill I -p *p7"],
        ...["count", "solve", "list", "sample", "ambiguity", "convert", "rate", "hint"].map((verb) => [
            `slither ${verb} ${puzzle}`,
        ]),
        ["slither minimize 5x5t0:a3a3a22c12a32c11a3c"],
        [`slither verify ${puzzle} -`, "100 100 110"],
        ["slither generate --size 5x5 --count 2"],
        ["slither design145 --mode 0 --moves 1"],
        ["stones score -", "0 0 2 2 1000000000000 -5"],
        ["stones verify -", "(1,-1,1),(-1,2)"],
        ["stones prove 2"],
        ["stones extend 3"],
        ["stones records"],
        [`hex show ${hive[0]}`],
        [`hex score ${hive.join(" ")}`],
        [`hex play ${hive[0]} --width 2`],
        ["elevator solve --pairs 11x2"],
    ]) {
        const file = `${line.split(" ", 2).join("-")}.svg`;
        bench.unvex([...line.split(" "), "--picture", file], input);
        await bench.withPage(file, async (page) => {
            assert.equal(await page.locator("parsererror").count(), 0, line);
            assert.ok((await page.locator("svg svg").count()) > 0, line);
        });
    }
});
