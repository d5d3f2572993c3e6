import { download, find, onClicks, onFile, part } from "./dom.js";
import { Lane, offerPictures } from "./lane.js";
import * as state from "./state.js";

/** @import {Options} from "./api.js" */

const seeds = find("#seeds", HTMLSelectElement);
const showLane = new Lane(part("answer"), "files");
const playLane = new Lane(null, "files");
const scoreLane = new Lane(null, "games");

function inputs() {
    const files = [state.get("problem"), state.get("games")].filter((file, index) => file || index === 0);
    return { files, phrases: state.get("phrases").trim() && state.get("phrases") };
}

/** @returns {[string, Options]} */
const question = () => ["hex/show", { ...inputs(), seed: state.get("seed") }];

// Without games, it shows the problem and its units.
async function show() {
    playLane.cancel();
    scoreLane.cancel();
    seeds.replaceChildren();
    find("#save-games", HTMLButtonElement).disabled = seeds.disabled = !state.get("games");
    if (state.get("games")) {
        showLane.cancel();
        part("answer").classList.add("stale");
        const reply = await scoreLane.run("hex/score", inputs());
        if (!reply) return;
        for (const { seed, score } of reply.answers) seeds.add(new Option(`${seed}: ${score} points`, seed));
        seeds.value = state.get("seed");
        if (!seeds.value) state.set({ seed: (seeds.value = seeds.options[0].value) });
    }
    await showLane.run(...question());
}

/** @param {Options} effort */
async function play(effort) {
    const reply = await playLane.run("hex/play", { ...inputs(), files: state.get("problem"), ...effort });
    if (!reply) return;
    state.set({ games: JSON.stringify(reply.answers) });
    await show();
}

/** @param {Record<string, string>} values */
function change(values) {
    state.set({ games: "", seed: "", ...values });
    show();
}

seeds.addEventListener("change", () => {
    state.set({ seed: seeds.value });
    showLane.run(...question());
});
onClicks({
    play: () => play({ time: state.get("time") }),
    "save-games": () => download("solutions.json", state.get("games")),
});
onFile("open-problem", (problem) => change({ problem }));
onFile("open-games", (games) => change({ games }));
offerPictures("files", question);
state.start(
    // The example is played at once, by a search so narrow that it takes no time.
    () => (location.hash ? show() : play({ width: 4 })),
    (name) => {
        if (name === "problem") change({});
        if (name === "phrases") show();
    },
);
