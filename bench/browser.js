// The workbench's times as a user sees them, in Chromium. Each line is the work, its milliseconds and its target.

import { sees, startWorkbench } from "../tests/web/support.js";

const seed = process.argv[2];
const bench = await startWorkbench();

/**
 * From a key going down to the frame after its answer is drawn.
 * @param {import("playwright-core").Page} page
 * @param {string} key
 * @returns {Promise<number>}
 */
async function timeOfEdit(page, key) {
    const timed = await page.evaluateHandle(() => ({
        time: new Promise((resolve) => {
            const board = /** @type {HTMLElement} */ (document.querySelector("#board"));
            let start = 0;
            board.addEventListener("keydown", (event) => (start = event.timeStamp));
            new MutationObserver((_, observer) => {
                if (board.classList.contains("stale")) return;
                observer.disconnect();
                requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
            }).observe(board, { childList: true });
        }),
    }));
    await page.keyboard.press(key);
    return timed.evaluate(({ time }) => time);
}

/**
 * @param {string} work
 * @param {number[]} times
 */
function reportEdits(work, times) {
    times.sort((one, other) => one - other);
    console.log(`${work}: the median of ${times.length} edits\t${times[times.length >> 1]}\t50`);
    console.log(`the slowest of those\t${times.at(-1)}\t50`);
}

/** @param {string} line the arguments of a verb, whose last answer it returns */
const answerOf = (line) =>
    JSON.parse(
        bench
            .unvex([...line.split(" "), "--json"])
            .trim()
            .split("\n")
            .at(-1) ?? "",
    );

const { cells } = answerOf(`slither generate --size 20x20 --difficulty hard --seed ${seed}`);
await bench.withPage(`/slither#clues=20x20:${cells}`, async (page) => {
    await sees(page, "#verdict", "One solution");
    await page.focus("#board");
    const times = [];
    for (let cell = 0; cell < 400; cell += 21) {
        for (const key of [cells[cell] === "." ? "2" : " ", cells[cell]]) times.push(await timeOfEdit(page, key));
        for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
    }
    reportEdits("a clue of a hard 20x20 Slitherlink", times);
});

/** @type {{ones: number[][]}} */
const { ones } = answerOf(`stones hunt 7 --time 3 --seed ${seed}`);
const around = ones.flatMap(([row, col]) => [row - ones[0][0], col - ones[0][1]]);
await bench.withPage(`/stones#ones=${around.join("+")}`, async (page) => {
    await sees(page, "figcaption", "7 ones reach");
    await page.focus("#board");
    const times = [];
    for (let round = 0; round < 5; round++) {
        for (const way of "Up Down Down Up Left Right Right Left".split(" ")) {
            times.push(await timeOfEdit(page, `Shift+Arrow${way}`));
        }
    }
    reportEdits("moving one of a hunt's best 7 ones away and back", times);
});

// The fewer pieces are in sight, the more branches a tree has. With two, far more of them are lost early.
for (const query of ["IT 5", "ITL 4", "ITLJ 3", "ITLJOSZ 7"]) {
    bench.unvex(`pc tree ${query} --out tree.html`.split(" "));
    await bench.withPage("tree.html", async (page) => {
        await sees(page, ".chance", "%");
        console.log(
            `opening the first clear's tree for ${query}\t${await page.evaluate(() => performance.now())}\t1000`,
        );
    });
}
await bench.stop();
