import { paintField, rowsOf } from "../viewers/tree.js";
import { find, onClicks, onFile, part } from "./dom.js";
import { Editor } from "./editor.js";
import { Lane, offerPictures } from "./lane.js";
import * as state from "./state.js";

/**
 * @import {Options} from "./api.js"
 * @import {Cell} from "./editor.js"
 */

const board = part("board");
const fieldLane = new Lane(board, "field");
const answerLane = new Lane(part("answer"), "field");

const hasHiddenPieces = () => ["chance", "tree"].includes(state.get("verb"));
const field = () => state.get("field").trim() || "0";

/** @returns {[string, Options]} */
function question() {
    if (state.get("tree")) return ["pc/view", { tree: state.get("tree"), kicks: state.get("kicks") }];
    const own = hasHiddenPieces()
        ? { queue: state.get("queue").trim(), bag: state.get("bag").trim() }
        : { pattern: state.get("pattern"), lines: state.get("lines") };
    return [`pc/${state.get("verb")}`, { field: field(), kicks: state.get("kicks"), ...own }];
}

function show() {
    part("tree-note").hidden = !state.get("tree");
    part("hidden-pieces").hidden = !hasHiddenPieces();
    part("known-queues").hidden = part("lines").hidden = hasHiddenPieces();
    const rows = Math.max(4, hasHiddenPieces() ? 0 : Number(state.get("lines")));
    return Promise.all([fieldLane.run("pc/fumen", { field: field(), page: 1, rows }), answerLane.run(...question())]);
}

const cellsShown = () =>
    [...board.querySelectorAll("[data-piece]")].map((cell) => cell.getAttribute("data-piece") ?? "_");

/** @param {Cell} cell */
const placeOf = ({ row, col }) => (col >= 0 && col < 10 ? (-1 - row) * 10 + col : -1);

// What the stroke in hand leaves in a cell.
let paint = "X";

/** @param {Cell} cell */
function apply(cell) {
    const cells = cellsShown();
    if ((cells[placeOf(cell)] ?? paint) === paint) return;
    cells[placeOf(cell)] = paint;
    paintField(find("#board svg", SVGElement), cells);
    state.set({
        tree: "",
        field: rowsOf(cells)
            .join("/")
            .replace(/^(_{10}\/?)+/, ""),
    });
    show();
}

/** @param {Cell} cell */
function toggle(cell) {
    paint = cellsShown()[placeOf(cell)] === "_" ? "X" : "_";
    apply(cell);
}

new Editor(board, {
    describe: (cell) =>
        `Row ${-cell.row}, column ${cell.col + 1}: ${cellsShown()[placeOf(cell)] === "_" ? "empty" : "filled"}`,
    press: toggle,
    drag: apply,
    key(cell, { key }) {
        if (key !== " " && key !== "Enter") return false;
        toggle(cell);
        return true;
    },
});

onClicks({
    clear() {
        state.keepForBack();
        state.set({ field: "", tree: "" });
        show();
    },
});
onFile("open-tree", (tree) => {
    state.keepForBack();
    state.set({ tree });
    show();
});
offerPictures("field", question);
state.start(show, (name) => {
    if (name !== "kicks") state.set({ tree: "" });
    show();
});
