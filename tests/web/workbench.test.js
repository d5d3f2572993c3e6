// Each page of the workbench, as a user drives it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { cellOn, fieldOn } from "./drawings.js";
import { project, sees, startWorkbench } from "./support.js";

let bench;
before(async () => (bench = await startWorkbench()));
after(() => bench.stop());

const provokesRefusals = { provokesRefusals: true };
const field = (page, name) => page.locator(`[name=${name}]`);

async function reloadWith(page, inAddress) {
    await page.waitForURL(inAddress);
    await page.reload();
}

// Keeps a verb's requests from the server until the result is called.
async function holdBack(page, verb) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route(`**/api/${verb}`, (route) => released.then(() => route.continue()));
    return release;
}

async function pickFile(page, button, file) {
    const chooser = page.waitForEvent("filechooser");
    await page.click(button);
    await (await chooser).setFiles(file);
}

test("every page opens on an example, and fits a phone in the dark", async () => {
    const phone = { viewport: { width: 360, height: 700 }, colorScheme: "dark" };
    for (const path of ["/", "/pc", "/trainer", "/slither", "/stones", "/hex", "/elevator"]) {
        const check = async (page) => {
            await page
                .locator(path === "/" ? ".cards" : "main svg")
                .last()
                .waitFor();
            assert.equal(await page.locator(".error").count(), 0, path);
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
            assert.notEqual(
                await page.$eval("body", (body) => getComputedStyle(body).backgroundColor),
                "rgb(255, 255, 255)",
            );
        };
        await bench.withPage(path, check, phone);
    }
});

test("pc: painting, by pointer and by keys, changes the answer", () =>
    bench.withPage(
        "/pc",
        async (page) => {
            await sees(page, "#answer h2", "proved the fewest");
            await field(page, "verb").selectOption("percent");
            await field(page, "field").fill("XXXXXXXX__/XXXXXXXX__");
            await field(page, "lines").selectOption("2");
            await field(page, "pattern").fill("*");
            await sees(page, "#answer h2", "(1/7)");
            await page.locator("#board:not(.stale) svg").waitFor();
            await page.mouse.click(...(await cellOn(page, "#board svg", -1, 7)));
            await sees(page, "[data-option=field] .error", "not a multiple of 4");
            await page.keyboard.press("ArrowLeft");
            await page.keyboard.press(" ");
            await page.keyboard.press("ArrowUp");
            await page.keyboard.press(" ");
            await page.keyboard.press("ArrowRight");
            await page.keyboard.press(" ");
            await field(page, "pattern").fill("O,O");
            await sees(page, "#answer h2", "(1/1)");
            await reloadWith(page, /pattern=O%2CO/);
            await sees(page, "#answer h2", "100.00% (1/1)");
            await page.locator("#board:not(.stale) svg").waitFor();
            assert.match(await fieldOn(page, "#board"), /^(X{6}_{4}){2}_+$/);
            await field(page, "pattern").fill("[OQ]");
            await page.locator("[data-option=pattern] .error").waitFor();
        },
        provokesRefusals,
    ));

test("pc: the tree keeps its place in the address, and a saved one opens", () =>
    bench.withPage(
        "/pc#verb=tree&field=&queue=OTJLISO&bag=1",
        async (page) => {
            await sees(page, ".chance", "(206/210)");
            await page.locator(".reveals button").click();
            await reloadWith(page, /at=Z/);
            await sees(page, "unvex-tree .note", "Revealed: Z");
            await field(page, "queue").fill("OTQ");
            await page.locator("[data-option=queue] .error").waitFor();
            bench.unvex(["pc", "tree", "OI", "JLT", "--field", "206677983231", "--out", "tree_data.js"]);
            await pickFile(page, "#open-tree", join(bench.folder, "tree_data.js"));
            await sees(page, ".chance", "(2/6)");
            const saved = page.waitForEvent("download");
            await page.click("#save-html");
            assert.match(readFileSync(await (await saved).path(), "utf8"), /206677983231/);
        },
        provokesRefusals,
    ));

test("trainer: the best moves cost nothing, and another move shows its cost", () =>
    bench.withPage("/trainer#seed=1", async (page) => {
        const rows = page.locator("#moves tr");
        await sees(page, "#chance", "with the best play");
        for (let placed = 0; placed < 10; placed++) {
            await page.click("#best");
            await page.click("#place");
            await rows.nth(placed).waitFor();
        }
        await sees(page, "#chance", "Perfect clear!");
        await reloadWith(page, /1099511627775/);
        await sees(page, "#chance", "Perfect clear!");
        assert.equal(await rows.filter({ hasText: "none" }).count(), 10);

        await page.focus("#board");
        for (let placed = 10; placed > 0; placed--) await page.keyboard.press("Backspace");
        for (const key of ["c", "ArrowUp", "ArrowRight", "ArrowRight", "ArrowLeft", " "])
            await page.keyboard.press(key);
        await sees(page, "#moves tr", /−\d/);
    }));

test("trainer: keys that are pressed while it waits still count", () =>
    bench.withPage("/trainer#seed=1", async (page) => {
        await sees(page, "#chance", "with the best play");
        const release = await holdBack(page, "pc/chance");
        await page.click("#best");
        await page.keyboard.press(" ");
        await page.click("#best");
        await page.keyboard.press(" ");
        release();
        await page.locator("#moves tr").nth(1).waitFor();
    }));

test("slither: a paste outlives the answer to the edit before it", () =>
    bench.withPage("/slither", async (page) => {
        await page.locator("#link[href]").waitFor();
        const release = await holdBack(page, "slither/convert");
        const linkIsAsked = page.waitForRequest((request) => request.postDataJSON()?.to === "url");
        await page.evaluate(() => {
            document.querySelector("#hint").click();
            const text = Object.assign(document.querySelector("#text"), { value: "slither/2/1/" });
            text.dispatchEvent(new Event("input"));
        });
        await linkIsAsked;
        release();
        await sees(page, "#verdict", "Several solutions");
    }));

test("slither: each clue changes the verdict, and links go in and out", () =>
    bench.withPage(
        "/slither",
        async (page) => {
            await sees(page, "#verdict", "One solution");
            await page.fill("#text", "https://puzz.link/p?slither/2/1/");
            await sees(page, "#verdict", "Several solutions");
            assert.ok(await page.locator("#board .differs").getAttribute("d"));
            await page.mouse.click(...(await cellOn(page, "#board svg", 0, 0)));
            await page.keyboard.press("3");
            await sees(page, "#verdict", "One solution");
            await page.keyboard.press("ArrowRight");
            await page.click("#pad [value='0']");
            await sees(page, "#verdict", "No solution");
            await reloadWith(page, /clues=1x2%3A30/);
            await sees(page, "#verdict", "No solution");
            await page.locator("#link[href*='slither/2/1/']").waitFor();
            await page.click("#clear");
            await sees(page, "#verdict", "Several solutions");
            await page.goBack();
            await sees(page, "#verdict", "No solution");
            await page.fill("#text", "https://puzz.link/p?slither/2/x/");
            await page.locator("[data-option=puzzles] .error").waitFor();
        },
        provokesRefusals,
    ));

test("slither: it generates, hints, and saves a picture", () =>
    bench.withPage("/slither", async (page) => {
        await sees(page, "#verdict", "One solution");
        await page.fill("#rows", "9");
        await page.locator("#rows").blur();
        await page.waitForURL(/clues=9x8/);
        const resized = page.url();
        await page.click("#generate");
        await page.waitForURL((address) => address.href !== resized);
        await sees(page, "#verdict:not(.stale)", "One solution");
        await page.click("#hint");
        await page.click("#hint");
        await page.locator("#board svg g:nth-of-type(2).new").waitFor({ state: "attached" });
        await sees(page, "#board .saying", /r\dc\d/);
        const saved = page.waitForEvent("download");
        await page.click("#save-svg");
        assert.match(readFileSync(await (await saved).path(), "utf8"), /^<svg.*9 rows and 8 columns/s);
    }));

test("stones: a one can be dragged, added and removed", () =>
    bench.withPage("/stones#ones=0+0,+2+1", async (page) => {
        await sees(page, "figcaption", "2 ones reach");
        await page.mouse.move(...(await cellOn(page, "#board svg", 2, 1)));
        await page.mouse.down();
        await page.mouse.move(...(await cellOn(page, "#board svg", 2, 2)));
        await page.mouse.up();
        await sees(page, "figcaption", "2 ones reach 16");
        assert.equal(await field(page, "ones").inputValue(), "0 0, 2 2");
        await page.keyboard.press("Shift+ArrowDown");
        await sees(page, "figcaption", /2 ones reach 1,/);
        await page.keyboard.press("ArrowUp");
        await page.keyboard.press(" ");
        await sees(page, "figcaption", "3 ones reach");
        await page.mouse.click(...(await cellOn(page, "#board svg", 3, 2)));
        await sees(page, "figcaption", "2 ones reach 16");
    }));

test("stones: a hunt shows its progress, can be cancelled, and leaves a record", () =>
    bench.withPage("/stones", async (page) => {
        await field(page, "n").fill("3");
        await field(page, "time").fill("500");
        await page.click("#hunt");
        await sees(page, "figcaption", "3 ones reach 28, best-found");
        const job = page.locator(".job:visible", { hasText: "hunting" });
        await job.locator("progress[value]").waitFor();
        await job.locator("button").click();
        await sees(page, ".note", "Cancelled");
        await page.getByLabel("Show your board of 28 for 3 ones").click();
        await page.locator(".curve").waitFor({ state: "detached" });
        await reloadWith(page, /board=/);
        await sees(page, "figcaption", "3 ones reach 28, a right board");

        await page.click("#hunt");
        await job.waitFor();
        const dropped = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/hunt"));
        await field(page, "ones").fill("0 0 2 2");
        await dropped;
        await sees(page, "figcaption", "2 ones reach 16");
    }));

test("hex: it loads a problem, plays it, and keeps the replay in the address", () =>
    bench.withPage(
        "/hex",
        async (page) => {
            await sees(page, "figcaption", "problem 101 seed 1");
            await pickFile(page, "#open-problem", join(project, "examples/hive.json"));
            await sees(page, "figcaption", "9 by 8, with 40 units a game");
            await field(page, "time").fill("0.5");
            await page.click("#play");
            await sees(page, "figcaption", "problem 100 seed 7");
            await page.selectOption("#seeds", "2027");
            await sees(page, "figcaption", "problem 100 seed 2027");
            await page.getByRole("slider").press("End");
            const ending = await page.locator(".saying").textContent();
            await reloadWith(page, /at=\d+/);
            await sees(page, ".saying", ending);
            await field(page, "problem").press("Space");
            await page.locator("#answer:not(.stale) unvex-film").waitFor();
            await field(page, "phrases").fill("<b>");
            await sees(page, "[data-option=phrases] .error", "<");
        },
        provokesRefusals,
    ));

test("elevator: a pasted input gets its plan, and a fault its message", () =>
    bench.withPage(
        "/elevator",
        async (page) => {
            await field(page, "input").fill("21x1 31x1");
            await sees(page, "#verdict", "Part 1: 11 steps · Part 2: illegal");
            await sees(page, "figcaption", "11 steps");
            await page.getByLabel("Next step").click();
            await reloadWith(page, /at=1/);
            await sees(page, ".saying", "1. up to 2");
            await field(page, "input").fill("The ninth floor contains a tin generator.");
            await page.locator("[data-option=input] .error").first().waitFor();
        },
        provokesRefusals,
    ));
