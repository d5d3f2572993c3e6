import { filled, paintField, percent, queueMarkup } from "../viewers/tree.js";
import { Deal, piecesToClear } from "./deal.js";
import { addRow, find, part } from "./dom.js";
import { Lane } from "./lane.js";
import * as state from "./state.js";

/**
 * @import {Line} from "./api.js"
 * @import {Move, Position} from "./deal.js"
 * @typedef {{position: Position, queue: string, wins: number, total: number, moves: Move[], played?: Move}} Turn
 */

const board = part("board");
const lane = new Lane(null, "seed");
let deal = new Deal(0);
/** @type {Turn[]} all but the last have been played */
let turns = [];
/** @type {Move | undefined} */
let chosen;
/** @type {Promise<unknown>} */
let lastAction = Promise.resolve();
let restarts = 0;

/**
 * A player types ahead, so an action waits until the server has answered the one before.
 * @param {() => unknown} action
 */
function inTurn(action) {
    const game = restarts;
    return (lastAction = lastAction.then(() => game === restarts && action()).catch(reportError));
}

const now = () => turns[turns.length - 1];
const nameOf = (/** @type {Move} */ move) => move.piece + move.field;
const columnOf = (/** @type {Move} */ { places }) => Math.min(...places.map((place) => place % 10));
const middleOf = (/** @type {Move} */ { places }) => places.reduce((sum, place) => sum + (place % 10), 0) / 4;
const shapeOf = (/** @type {Move} */ move) => move.places.map((place) => place - move.places[0]).join();

/** @param {Line} line one of the moves of an answer */
function moveOf({ piece, field, wins, drawing }) {
    const cells = [...drawing.toReversed().join("")];
    return {
        piece,
        field,
        wins: Number(wins),
        places: cells.flatMap((cell, place) => (cell === piece ? [place] : [])),
    };
}

/**
 * @param {Position} position
 * @returns {Promise<boolean>} whether it got its turn
 */
async function enter(position) {
    chosen = undefined;
    if (position.placed === piecesToClear) {
        turns.push({ position, queue: "", wins: 1, total: 1, moves: [] });
        return true;
    }
    const query = deal.query(position);
    board.classList.add("busy");
    const reply = await lane.run("pc/chance", { ...query, moves: true, picture: board.firstChild ? "" : "fragment" });
    if (!reply) return false;
    if (reply.picture) {
        board.innerHTML = reply.picture;
        board.replaceChildren(find("#board svg", SVGElement));
    }
    const [{ wins, total, moves }] = reply.answers;
    const open = Number(wins) > 0 ? moves.map(moveOf) : [];
    open.sort(
        (/** @type {Move} */ one, /** @type {Move} */ other) =>
            columnOf(one) - columnOf(other) || one.places[0] - other.places[0],
    );
    turns.push({ position, queue: query.queue, wins: Number(wins), total: Number(total), moves: open });
    return true;
}

/** @param {Move} move */
function play(move) {
    now().played = move;
    return enter(deal.after(now().position, move));
}

/**
 * @param {(move: Move) => boolean} fits
 * @param {number} column
 */
function nearest(fits, column = chosen ? middleOf(chosen) : 4) {
    const distance = (/** @type {Move} */ move) => Math.abs(middleOf(move) - column);
    return now()
        .moves.filter(fits)
        .sort((one, other) => distance(one) - distance(other))[0];
}

function showMoves() {
    const body = find("#moves", HTMLTableSectionElement);
    body.replaceChildren();
    let kept = 1;
    for (const { played, wins, total } of turns) {
        if (!played) continue;
        kept *= played.wins / wins;
        const cost = played.wins === wins ? "none ✓" : `−${((100 * (wins - played.wins)) / total).toFixed(2)}`;
        addRow(body, [played.piece, percent(played.wins, total), percent(wins, total), cost]);
    }
    part("summary").textContent = kept === 1 ? "No move has cost anything." : "A cost is in points of percent.";
}

/** @param {Move | undefined} move */
function choose(move) {
    const { position, queue, wins, total, moves } = now();
    chosen = move ?? chosen ?? nearest(({ piece }) => piece === queue[1]) ?? moves[0];
    const places = chosen?.places ?? [];
    board.classList.remove("busy");
    paintField(find("#board svg", SVGElement), filled(position.cells, places, chosen?.piece ?? ""), places);
    part("queue").innerHTML = queueMarkup([...queue]);
    const ending = wins > 0 ? "Perfect clear!" : "No perfect clear is left.";
    part("chance").textContent = chosen ? `${percent(wins, total)} with the best play` : ending;
    part("saying").textContent = chosen
        ? `${chosen.piece === queue[1] ? "Place" : "Hold, then place"} ${chosen.piece} at column ${columnOf(chosen) + 1}.`
        : "Take a move back, or deal a new bag.";
    showMoves();
}

function save() {
    state.set({ moves: turns.flatMap(({ played }) => (played ? [nameOf(played)] : [])).join("-") });
}

// Plays the game of the address again, since it keeps the moves and not what they cost.
async function load() {
    if (!state.get("seed")) state.set({ seed: Math.floor(Math.random() * 1e6), moves: "" });
    deal = new Deal(Number(state.get("seed")));
    turns = [];
    if (!(await enter(deal.start()))) return;
    for (const name of state.get("moves").split("-")) {
        const move = now().moves.find((other) => nameOf(other) === name);
        if (move && !(await play(move))) return;
    }
    choose(undefined);
}

// Drops what was typed ahead for the last game.
function restart() {
    restarts++;
    lane.cancel();
    return inTurn(load);
}

/** @param {number} step */
function shift(step) {
    if (!chosen) return;
    const { piece } = chosen;
    const shape = shapeOf(chosen);
    const alike = now().moves.filter((move) => move.piece === piece && shapeOf(move) === shape);
    choose(alike[alike.indexOf(chosen) + step]);
}

/** @param {number} clientX */
function moveUnder(clientX) {
    if (!chosen) return;
    const { left, width } = find("#board svg", SVGElement).getBoundingClientRect();
    const { piece } = chosen;
    const shape = shapeOf(chosen);
    choose(nearest((move) => move.piece === piece && shapeOf(move) === shape, (10 * (clientX - left)) / width - 0.5));
}

const actions = {
    left: () => shift(-1),
    right: () => shift(1),
    turn() {
        if (!chosen) return;
        const { piece } = chosen;
        const shapes = [
            ...new Set(
                now()
                    .moves.filter((move) => move.piece === piece)
                    .map(shapeOf),
            ),
        ];
        const shape = shapes[(shapes.indexOf(shapeOf(chosen)) + 1) % shapes.length];
        choose(nearest((move) => move.piece === piece && shapeOf(move) === shape));
    },
    hold: () => chosen && choose(nearest(({ piece }) => piece !== chosen?.piece)),
    best: () => chosen && choose(nearest(({ wins }) => wins === now().wins)),
    async place() {
        if (!chosen) return;
        const isEntered = play(chosen);
        save();
        if (await isEntered) choose(undefined);
    },
    undo() {
        if (!turns[0]?.played) return;
        lane.cancel();
        if (!now().played) turns.pop();
        const move = now().played;
        now().played = undefined;
        save();
        choose(move);
    },
    deal() {
        state.keepForBack();
        state.set({ seed: "" });
        return load();
    },
};

/** @type {Record<string, (() => unknown) | undefined>} */
const keys = {
    ArrowLeft: actions.left,
    ArrowRight: actions.right,
    ArrowUp: actions.turn,
    c: actions.hold,
    C: actions.hold,
    " ": actions.place,
    Enter: actions.place,
    Backspace: actions.undo,
};

for (const [id, action] of Object.entries(actions)) {
    part(id).addEventListener("click", ({ detail }) => {
        inTurn(action);
        // The keys are the field's, so a click on a button must not take them away.
        if (detail > 0) board.focus();
    });
}
board.addEventListener("keydown", (event) => {
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    inTurn(action);
});
board.addEventListener("click", ({ clientX }) => inTurn(() => moveUnder(clientX)));
board.focus();
state.start(restart, () => {
    state.set({ moves: "" });
    if (state.get("seed")) restart();
});
