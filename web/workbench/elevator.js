import { part } from "./dom.js";
import { Lane, offerPictures } from "./lane.js";
import * as state from "./state.js";

/** @import {Options} from "./api.js" */

const verdictLane = new Lane(null, "input");
const planLane = new Lane(part("answer"), "input");

const puzzle = () => ({
    input: state.get("input") || " ",
    floors: state.get("floors"),
    capacity: state.get("capacity"),
});

/** @returns {[string, Options]} */
const question = () => ["elevator/solve", { ...puzzle(), part: state.get("part") }];

function show() {
    /** @type {string[]} */
    const findings = [];
    part("verdict").textContent = "";
    verdictLane.run("elevator/solve", puzzle(), (answer) => {
        findings.push(`Part ${answer.part}: ${answer.verdict === "solved" ? `${answer.steps} steps` : answer.verdict}`);
        part("verdict").textContent = findings.join(" · ");
    });
    return planLane.run(...question());
}

offerPictures("input", question);
state.start(show, show);
