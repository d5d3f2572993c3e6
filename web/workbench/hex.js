import { download, find, onClicks, onFile, part } from "./dom.js";
import { Lane, offerPictures } from "./lane.js";
import * as state from "./state.js";

/** @import {Options} from "./api.js" */

const seeds = find("#seeds", HTMLSelectElement);
const showLane = new Lane(part("answer"), "files");
const playLane = new Lane(null, "files");
const problemLane = new Lane(null, "files");
const scoreLane = new Lane(null, "games", { files: "games" });

function inputs() {
    const files = [state.get("problem"), state.get("games")].filter((file, index) => file || index === 0);
    return { files, phrases: state.get("phrases").trim() && state.get("phrases") };
}

/** @returns {[string, Options]} */
const question = () => ["hex/show", { ...inputs(), seed: state.get("seed") }];

// Without games, it shows the problem and its units.
async function show() {
    playLane.cancel();
    problemLane.cancel();
    scoreLane.cancel();
    seeds.replaceChildren();
    find("#save-games", HTMLButtonElement).disabled = seeds.disabled = !state.get("games");
    // The problem alone comes first, so that its faults are not taken for those of the games.
    const alone = { ...inputs(), files: state.get("problem") };
    if (!state.get("games")) return showLane.run("hex/show", alone);
    showLane.cancel();
    part("answer").classList.add("stale");
    if (!(await problemLane.run("hex/show", alone))) return;
    const reply = await scoreLane.run("hex/score", inputs());
    if (!reply) return showLane.run("hex/show", alone);
    // Of several games for a seed, the last counts.
    const scores = new Map(reply.answers.map(({ seed, score }) => [seed, score]));
    for (const [seed, score] of scores) seeds.add(new Option(`${seed}: ${score} points`, seed));
    seeds.value = state.get("seed");
    if (!seeds.value) state.set({ seed: (seeds.value = seeds.options[0].value) });
    return showLane.run(...question());
}

/**
 * @param {string} verb one that answers with games
 * @param {Options} more
 */
async function fetchGames(verb, more) {
    const reply = await playLane.run(verb, { ...inputs(), files: state.get("problem"), ...more });
    if (reply) change({ games: JSON.stringify(reply.answers), seed: state.get("seed") });
}

/** @param {Record<string, string>} values */
function change(values) {
    if (state.get("games")) state.keepForBack();
    state.set({ games: "", seed: "", ...values });
    show();
}

seeds.addEventListener("change", () => {
    state.set({ seed: seeds.value });
    showLane.run(...question());
});
onClicks({
    play: () => fetchGames("hex/play", { time: state.get("time") }),
    stored: () => fetchGames("hex/merge", { stored: true }),
    "save-games": () => download("solutions.json", state.get("games")),
});
onFile("open-problem", (problem) => change({ problem }));
onFile("open-games", (games) => change({ games }));
offerPictures("files", question);
// An edited problem keeps its games, which are judged again.
state.start(show, (name) => ["problem", "phrases"].includes(name) && show());
