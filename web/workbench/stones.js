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
/** @type {Cell[]} none while a typed placement has no answer */
let ones = [];
let isHunting = false;

/**
 * A board that was found or stored is shown as it is. Scoring its ones again could take days.
 * @returns {[string, Options]}
 */
const question = () =>
    state.get("board")
        ? ["stones/verify", { boards: state.get("board") }]
        : ["stones/score", { placements: state.get("ones") }];
const isNear = (/** @type {Cell} */ { row, col }) => Math.abs(row) <= farthest && Math.abs(col) <= farthest;
const oneAt = (/** @type {Cell} */ cell) => ones.findIndex((one) => isSame(one, cell));
const onesOf = (/** @type {Line} */ board) => board.ones.map((/** @type {number[]} */ [row, col]) => ({ row, col }));

/** @param {Cell[]} cells */
function keep(cells) {
    ones = cells;
    state.set({ ones: cells.map(({ row, col }) => `${row} ${col}`).join(", "), board: "" });
}

/** @param {Line} board */
function keepWhole(board) {
    keep(onesOf(board));
    /** @type {number[][]} */
    const stones = [...board.ones, ...board.path];
    const [rows, cols] = [0, 1].map((axis) => 1 + Math.max(...stones.map((stone) => stone[axis])));
    const grid = Array.from({ length: rows }, () => Array(cols).fill("."));
    stones.forEach(([row, col], index) => (grid[row][col] = Math.max(1, index + 2 - board.ones.length)));
    state.set({ board: grid.map((row) => row.join(" ")).join("\n") });
}

/** @param {Cell[]} cells */
function place(cells) {
    if (cells.length === 0 || ones.length === 0 || isHunting) return;
    if (state.get("board")) state.keepForBack();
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
        button.addEventListener("click", () => {
            state.keepForBack();
            lane.run("stones/records", { n }, keepWhole);
        });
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

function show() {
    ones = [];
    return lane.run(...question(), (board) => (ones = onesOf(board)));
}

onClicks({
    async hunt() {
        const button = find("#hunt", HTMLButtonElement);
        state.keepForBack();
        button.disabled = isHunting = true;
        await lane.run("stones/hunt", { n: state.get("n"), time: state.get("time") }, keepWhole);
        button.disabled = isHunting = false;
        showRecords();
    },
});
offerPictures("placements", question);
state.start(show, (name) => {
    if (name !== "ones") return;
    state.set({ board: "" });
    show();
});
showRecords();
