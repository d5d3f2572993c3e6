// Lets the pointer and the keyboard pick the cells of whichever drawing is in an element.

/**
 * @typedef {{row: number, col: number}} Cell counted down and right from the drawing's origin
 * @typedef {object} Actions
 * @property {(cell: Cell) => string} describe for a screen reader
 * @property {(cell: Cell, event: KeyboardEvent) => boolean} key whether it took the key
 * @property {(cell: Cell) => void} [press]
 * @property {(cell: Cell) => void} [drag] told of each new cell, which may be outside the drawing
 * @property {() => void} [release]
 */

/** @type {Record<string, Cell | undefined>} */
export const arrows = {
    ArrowUp: { row: -1, col: 0 },
    ArrowDown: { row: 1, col: 0 },
    ArrowLeft: { row: 0, col: -1 },
    ArrowRight: { row: 0, col: 1 },
};

/**
 * @param {Cell} one
 * @param {Cell} other
 */
export function isSame(one, other) {
    return one.row === other.row && one.col === other.col;
}

export class Editor {
    /** @type {Cell} */
    cursor = { row: 0, col: 0 };
    #element;
    #actions;
    #pointer = document.createElementNS("http://www.w3.org/2000/svg", "rect");
    #voice = document.createElement("p");
    /** @type {string | null} the view at the start of a drag, which must not shift under the pointer */
    #heldView = null;
    /** @type {string | null} */
    #ownView = null;

    /**
     * @param {HTMLElement} element
     * @param {Actions} actions
     */
    constructor(element, actions) {
        this.#element = element;
        this.#actions = actions;
        this.#pointer.setAttribute("class", "pointer");
        this.#voice.className = "spoken";
        this.#voice.ariaLive = "polite";
        element.after(this.#voice);
        new MutationObserver(() => this.#adopt()).observe(element, { childList: true });
        element.addEventListener("keydown", (event) => this.#onKey(event));
        element.addEventListener("pointerdown", (event) => this.#onPress(event));
        element.addEventListener("pointermove", (event) => this.#onDrag(event));
        element.addEventListener("lostpointercapture", () => this.#onRelease());
    }

    /** @param {Cell} cell */
    moveTo(cell) {
        this.cursor = cell;
        const side = this.#side;
        const box = { x: cell.col * side + 2, y: cell.row * side + 2, width: side - 4, height: side - 4, rx: 4 };
        for (const [name, value] of Object.entries(box)) this.#pointer.setAttribute(name, String(value));
        this.#voice.textContent = this.#actions.describe(cell);
    }

    get #svg() {
        return this.#element.querySelector("svg");
    }

    get #side() {
        return Number(this.#svg?.dataset.cell ?? 32);
    }

    /** @param {Cell} cell */
    #nearestShown({ row, col }) {
        const { x = 0, y = 0, width = 0, height = 0 } = this.#svg?.viewBox.baseVal ?? {};
        const within = (/** @type {number} */ line, /** @type {number} */ from, /** @type {number} */ length) =>
            Math.max(Math.ceil(from / this.#side), Math.min(Math.floor((from + length) / this.#side) - 1, line));
        return { row: within(row, y, height), col: within(col, x, width) };
    }

    /** @param {PointerEvent} event */
    #cellAt(event, svg = this.#svg) {
        const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg?.getScreenCTM()?.inverse());
        return { row: Math.floor(y / this.#side), col: Math.floor(x / this.#side) };
    }

    #adopt() {
        const svg = this.#svg;
        if (!svg) return;
        svg.append(this.#pointer);
        this.#ownView = svg.getAttribute("viewBox");
        if (this.#heldView) svg.setAttribute("viewBox", this.#heldView);
        else this.moveTo(this.#nearestShown(this.cursor));
    }

    /** @param {KeyboardEvent} event */
    #onKey(event) {
        if (event.target !== this.#element || !this.#svg || event.ctrlKey || event.metaKey || event.altKey) return;
        const step = arrows[event.key];
        if (this.#actions.key(this.cursor, event)) this.moveTo(this.cursor);
        else if (step)
            this.moveTo(this.#nearestShown({ row: this.cursor.row + step.row, col: this.cursor.col + step.col }));
        else return;
        event.preventDefault();
    }

    /** @param {PointerEvent} event */
    #onPress(event) {
        if (event.button !== 0 || !(event.target instanceof Element)) return;
        // Another drawing of the same kind has the same cells.
        const pressed = event.target.closest("svg");
        if (!pressed || pressed.classList[0] !== this.#svg?.classList[0]) return;
        const cell = this.#cellAt(event, pressed);
        this.moveTo(this.#actions.release ? cell : this.#nearestShown(cell));
        if (this.#actions.drag) {
            this.#element.setPointerCapture(event.pointerId);
            this.#heldView = this.#ownView;
        }
        this.#actions.press?.(this.cursor);
    }

    /** @param {PointerEvent} event */
    #onDrag(event) {
        if (!this.#heldView || isSame(this.#cellAt(event), this.cursor)) return;
        this.moveTo(this.#cellAt(event));
        this.#actions.drag?.(this.cursor);
    }

    #onRelease() {
        this.#heldView = null;
        if (this.#ownView) this.#svg?.setAttribute("viewBox", this.#ownView);
        this.moveTo(this.#nearestShown(this.cursor));
        this.#actions.release?.();
    }
}
