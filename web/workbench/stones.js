import { addRow, find, onClicks, part } from "./dom.js";
import { Editor, arrows, isSame } from "./editor.js";
import { Lane, offerPictures } from "./lane.js";
import * as state from "./state.js";

/**
 * @import {Line, Options} from "./api.js"
 * @import {Cell} from "./editor.js"
 */

// Further out, the picture draws the ones closer together than they are.
const farthest = 80;

const lane = new Lane(part("board"), "placements");
const recordsLane = new Lane(null, "records");
/** @type {Cell[]} as they were last read, scored or moved */
let ones = [];

/** @returns {[string, Options]} */
const question = () => ["stones/score", { placements: state.get("ones") }];
const isNear = (/** @type {Cell} */ { row, col }) => Math.abs(row) <= farthest && Math.abs(col) <= farthest;
const oneAt = (/** @type {Cell} */ cell) => ones.findIndex((one) => isSame(one, cell));
const onesOf = (/** @type {Line} */ board) => board.ones.map((/** @type {number[]} */ [row, col]) => ({ row, col }));

/** @param {Cell[]} cells */
function keep(cells) {
    ones = cells;
    state.set({ ones: cells.map(({ row, col }) => `${row} ${col}`).join(", ") });
}

/** @param {Cell[]} cells */
function place(cells) {
    if (cells.length === 0) return;
    if (![...cells, ...ones].every(isNear)) {
        lane.cancel();
        return lane.complain(`Only ones within ${farthest} cells of the origin can be moved on the board.`);
    }
    keep(cells);
    lane.run(...question());
}

/** @param {Cell} cell */
function toggle(cell) {
    place(oneAt(cell) < 0 ? [...ones, cell] : ones.toSpliced(oneAt(cell), 1));
}

/**
 * @param {number} index
 * @param {Cell} cell
 */
function moveOne(index, cell) {
    if (oneAt(cell) < 0) place(ones.with(index, cell));
}

async function showRecords() {
    const reply = await recordsLane.run("stones/records", {});
    const body = find("#records", HTMLTableSectionElement);
    body.replaceChildren();
    for (const { n, published, score, status } of reply?.answers ?? []) {
        const button = Object.assign(document.createElement("button"), { type: "button" });
        button.textContent = status === "proved" ? `${score}, proved` : score;
        button.ariaLabel = `Show your board of ${score} for ${n} ones`;
        button.addEventListener("click", () => lane.run("stones/records", { n }, (board) => keep(onesOf(board))));
        addRow(body, [String(n), String(published ?? "–"), score === null ? "–" : button]);
    }
}

let dragged = -1;
let hasDragged = false;

const editor = new Editor(part("board"), {
    describe: (cell) => `Row ${cell.row}, column ${cell.col}${oneAt(cell) < 0 ? "" : ": a one"}`,
    press(cell) {
        hasDragged = oneAt(cell) < 0;
        if (hasDragged) toggle(cell);
        dragged = oneAt(cell);
    },
    drag(cell) {
        hasDragged = true;
        if (dragged >= 0) moveOne(dragged, cell);
    },
    release() {
        if (!hasDragged) place(ones.toSpliced(dragged, 1));
    },
    key(cell, { key, shiftKey }) {
        const step = arrows[key];
        if (key === " " || key === "Enter") toggle(cell);
        else if (step && shiftKey && oneAt(cell) >= 0) {
            editor.cursor = { row: cell.row + step.row, col: cell.col + step.col };
            moveOne(oneAt(cell), editor.cursor);
        } else return false;
        return true;
    },
});

const score = () => lane.run(...question(), (board) => (ones = onesOf(board)));

onClicks({
    async hunt() {
        await lane.run("stones/hunt", { n: state.get("n"), time: state.get("time") }, (board) => keep(onesOf(board)));
        showRecords();
    },
});
offerPictures("placements", question);
state.start(score, (name) => name === "ones" && score());
showRecords();
