import { find, onClicks, part } from "./dom.js";
import { Editor } from "./editor.js";
import { Lane, offerPictures } from "./lane.js";
import * as state from "./state.js";

/**
 * @import {Line, Options} from "./api.js"
 * @import {Cell} from "./editor.js"
 */

const board = part("board");
const rowsField = find("#rows", HTMLInputElement);
const colsField = find("#cols", HTMLInputElement);
const text = find("#text", HTMLTextAreaElement);
const boardLane = new Lane(board, "board");
const verdictLane = new Lane(null, "board");
const linkLane = new Lane(null, "puzzles");
const pasteLane = new Lane(null, "puzzles");
const makingLane = new Lane(null, "making", { puzzles: "making" });

/** @type {Record<string, string>} */
const verdicts = { none: "✗ No solution", unique: "✓ One solution", multiple: "≠ Several solutions" };

let linkTimer = 0;

function puzzle() {
    const [rows, cols, cells = ""] = state.get("clues").split(/[x:]/);
    return { rows: Number(rows), cols: Number(cols), cells };
}

const puzzles = () => `puzzle ${state.get("clues").replace(/[x:]/g, " ")}`;

/** @returns {[string, Options]} */
function question() {
    const view = state.get("view");
    return [`slither/${view}`, { puzzles: puzzles(), steps: view === "hint" ? state.get("hints") : "" }];
}

/** @param {Line} answer */
function showVerdict({ verdict }) {
    part("verdict").textContent = verdicts[verdict];
    part("verdict").classList.remove("stale");
}

// It also draws the bare clues, if the solver is slow enough that the last one typed would be missed.
async function showLink() {
    const clues = state.get("clues");
    if (document.activeElement !== text) {
        text.value = "";
        pasteLane.retract();
    }
    const picture = board.classList.contains("stale") ? "fragment" : "";
    const reply = await linkLane.run("slither/convert", { puzzles: puzzles(), to: "url", picture });
    if (!reply) return;
    const address = reply.answers[0].text.trim();
    find("#link", HTMLAnchorElement).href = address;
    if (document.activeElement !== text) text.value = address;
    if (picture && clues === state.get("clues") && board.classList.contains("stale")) board.innerHTML = reply.picture;
}

function show() {
    const { rows, cols } = puzzle();
    if (document.activeElement !== rowsField) rowsField.value = String(rows);
    if (document.activeElement !== colsField) colsField.value = String(cols);
    part("verdict").classList.add("stale");
    find("#link", HTMLAnchorElement).removeAttribute("href");
    board.style.setProperty("--cols", String(cols));
    const givesVerdict = state.get("view") === "solve";
    if (givesVerdict) verdictLane.cancel();
    else verdictLane.run("slither/solve", { puzzles: puzzles() }, showVerdict);
    const drawn = boardLane.run(...question(), givesVerdict ? showVerdict : undefined);
    // The answer gets a head start.
    clearTimeout(linkTimer);
    linkTimer = window.setTimeout(showLink, 60);
    return drawn;
}

/** @param {Line} puzzle with its rows, cols and cells */
function open({ rows, cols, cells }) {
    makingLane.cancel();
    pasteLane.cancel();
    state.set({ clues: `${rows}x${cols}:${cells}`, hints: 1 });
    show();
}

/** @param {Line} puzzle with its rows, cols and cells */
function replaceWith(puzzle) {
    state.keepForBack();
    open(puzzle);
}

/**
 * @param {Cell} cell
 * @param {string} clue
 */
function setClue({ row, col }, clue) {
    const { rows, cols, cells } = puzzle();
    if (row < rows && col < cols) open({ rows, cols, cells: [...cells].with(row * cols + col, clue).join("") });
}

function resize() {
    makingLane.cancel();
    if (![rowsField, colsField].every((field) => field.value && field.validity.valid)) {
        return makingLane.complain("The editor takes 1 to 100 rows and columns.", "size");
    }
    const old = puzzle();
    const [rows, cols] = [Number(rowsField.value), Number(colsField.value)];
    const rowOf = (/** @type {unknown} */ _, /** @type {number} */ row) =>
        old.cells.slice(row * old.cols, row * old.cols + Math.min(cols, old.cols)).padEnd(cols, ".");
    replaceWith({ rows, cols, cells: Array.from({ length: rows }, rowOf).join("") });
}

/**
 * @param {Lane} lane
 * @param {string} verb
 * @param {Options} options
 */
async function openAnswer(lane, verb, options) {
    const reply = await lane.run(verb, options);
    if (reply) replaceWith(reply.answers[0]);
}

const editor = new Editor(board, {
    describe({ row, col }) {
        const { cols, cells } = puzzle();
        return `Row ${row + 1}, column ${col + 1}: ${cells[row * cols + col]?.replace(".", "no clue")}`;
    },
    key(cell, { key }) {
        const clue = [" ", ".", "Backspace", "Delete"].includes(key) ? "." : key;
        if (!/^[0-4.]$/.test(clue)) return false;
        setClue(cell, clue);
        return true;
    },
});

for (const button of part("pad").querySelectorAll("button")) {
    button.addEventListener("click", () => setClue(editor.cursor, button.value));
}
// Not on each key: on the way from 20 to 25, a size of 2 would cut off the clues.
for (const field of [rowsField, colsField]) field.addEventListener("change", resize);
text.addEventListener("input", () => {
    if (text.value.trim()) openAnswer(pasteLane, "slither/convert", { puzzles: text.value });
    else pasteLane.cancel();
});
onClicks({
    hint() {
        state.set({ hints: state.get("view") === "hint" ? Number(state.get("hints")) + 1 : 1, view: "hint" });
        show();
    },
    clear: () => replaceWith({ ...puzzle(), cells: puzzle().cells.replace(/./g, ".") }),
    minimize: () => openAnswer(makingLane, "slither/minimize", { puzzles: puzzles(), symmetry: state.get("symmetry") }),
    generate() {
        const size = state.get("clues").split(":")[0];
        openAnswer(makingLane, "slither/generate", {
            size,
            difficulty: state.get("difficulty"),
            symmetry: state.get("symmetry"),
        });
    },
});
offerPictures("board", question);
state.start(show, (name) => name === "view" && show());
