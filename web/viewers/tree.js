// Steps through a decision tree of src/pc/picture.cpp. The trainer borrows its ways of showing a game.

/**
 * @typedef {[wins: number, cost: number, piece?: number, cells?: number, next?: number[]]} Step
 * @typedef {{field: number, queue: string, weighted: boolean, totals: number[], steps: Step[]}} TreeData
 * @typedef {string[]} Cells a letter for each, row by row from the bottom left
 */

export const pieces = "IJLOSTZ";
const width = 10;

/**
 * @param {number} hash
 * @returns {number[]} the places of its cells
 */
export function placesIn(hash) {
    const bits = [...hash.toString(2)].reverse();
    return bits.flatMap((bit, index) => (bit === "1" ? [index + width - 1 - 2 * (index % width)] : []));
}

/**
 * @param {Cells} cells
 * @param {number[]} places
 * @param {string} letter
 */
export function filled(cells, places, letter) {
    return cells.map((old, place) => (places.includes(place) ? letter : old));
}

/**
 * Cleared lines stay, in grey, at the bottom.
 * @param {Cells} cells
 */
export function settled(cells) {
    const rows = [0, 1, 2, 3].map((row) => cells.slice(row * width, (row + 1) * width));
    const open = rows.filter((row) => row.includes("_")).flat();
    return [...Array(cells.length - open.length).fill("X"), ...open];
}

/**
 * @param {Element} svg a drawing of a field
 * @param {Cells} cells
 * @param {number[]} standingOut
 */
export function paintField(svg, cells, standingOut = []) {
    svg.querySelectorAll("[data-piece]").forEach((cell, place) => {
        cell.setAttribute("data-piece", cells[place]);
        cell.setAttribute("class", standingOut.includes(place) ? "new" : "");
        if (cell.lastChild) cell.lastChild.textContent = pieces.includes(cells[place]) ? cells[place] : "";
    });
    svg.ariaLabel = `A field, from the top: ${rowsOf(cells).join(" ")}`;
}

/**
 * @param {Cells} cells
 * @returns {string[]} the top row first
 */
export function rowsOf(cells) {
    return (cells.join("").match(/.{10}/g) ?? []).reverse();
}

/**
 * Rounded down, so that only a certain clear reads 100%.
 * @param {number} wins
 * @param {number} total
 */
export function percent(wins, total) {
    return `${Math.floor((wins * 10000) / total) / 100}%`;
}

/** @param {string} letter one of the pieces */
function pieceMarkup(letter) {
    return `<span class="piece" data-piece="${letter}"><b>${letter}</b></span>`;
}

/** @param {string[]} queue the held piece, the active piece and the previews */
export function queueMarkup(queue) {
    const labels = ["hold", "active", "next"];
    return queue
        .map((letter, place) => (labels[place] ? `<small>${labels[place]}</small>` : "") + pieceMarkup(letter))
        .join("");
}

class Tree extends HTMLElement {
    /** @type {TreeData} */
    #data = JSON.parse(this.dataset.json ?? "");
    // The piece that was revealed after each move, or a dot once all are in sight.
    #path = "";

    connectedCallback() {
        this.tabIndex = 0;
        this.role = "group";
        this.ariaLabel = "A decision tree. Type the piece that is revealed, or Backspace to go back";
        this.insertAdjacentHTML("afterbegin", `<p class="chance" aria-live="polite"></p><div class="queue"></div>`);
        this.insertAdjacentHTML(
            "beforeend",
            `<p class="saying" aria-live="polite"></p><div class="buttons reveals"></div>
             <div class="buttons"><button type="button" value="back">Back</button>
             <button type="button" value="start">Start again</button><span class="note"></span></div>`,
        );
        this.addEventListener("click", ({ target }) => {
            const button = target instanceof Element && target.closest("button");
            if (button) this.#take(button.value);
        });
        this.addEventListener("keydown", (event) => {
            const named = { Backspace: "back", ArrowLeft: "back", Home: "start", ArrowRight: "." }[event.key];
            const choice = named ?? (event.key === "Enter" && event.target === this ? "." : event.key.toUpperCase());
            if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#take(choice)) event.preventDefault();
        });
        this.#show();
        // On a page of its own, the keys work at once.
        if (!document.querySelector("form")) this.focus({ preventScroll: true });
    }

    /** @param {string} path as a `moved` event gave it */
    goTo(path) {
        this.#path = "";
        for (const choice of path) {
            if (this.#choices(this.#position().step).has(choice)) this.#path += choice;
        }
        this.#show();
    }

    /**
     * @param {string} choice
     * @returns {boolean} whether it is possible
     */
    #take(choice) {
        if (choice === "back") this.#path = this.#path.slice(0, -1);
        else if (choice === "start") this.#path = "";
        else if (this.#choices(this.#position().step).has(choice)) this.#path += choice;
        else return false;
        this.#show();
        this.focus({ preventScroll: true });
        this.dispatchEvent(new CustomEvent("moved", { bubbles: true, detail: this.#path }));
        return true;
    }

    /**
     * @param {Step} step
     * @returns {Map<string, Step>}
     */
    #choices([, , , , next = []]) {
        const letters = next.length === 1 ? "." : pieces;
        return new Map(
            next.flatMap((number, index) => (number < 0 ? [] : [[letters[index], this.#data.steps[number]]])),
        );
    }

    #position() {
        const { field, steps } = this.#data;
        let step = steps[steps.length - 1];
        let cells = filled(Array(4 * width).fill("_"), placesIn(field), "X");
        let queue = [...this.#data.queue];
        for (const choice of this.#path) {
            const played = pieces[step[2] ?? 0];
            cells = settled(filled(cells, placesIn(step[3] ?? 0), played));
            const [hold, active, ...next] = queue;
            if (hold) queue = [played === active ? hold : active, ...next, ...(choice === "." ? [] : [choice])];
            step = this.#choices(step).get(choice) ?? step;
        }
        return { step, cells, queue, reveals: this.#path.replaceAll(".", "") };
    }

    #show() {
        const { step, cells, queue, reveals } = this.#position();
        const [wins, cost, piece, hash = 0] = step;
        const [total, totalAfter] = this.#data.totals.slice(reveals.length);
        const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (this.querySelector(selector));
        const letter = pieces[piece ?? 0];
        paintField(part("svg"), filled(cells, placesIn(hash), letter), placesIn(hash));
        part(".chance").textContent =
            `${percent(wins, total)} (${wins}/${total})${this.#data.weighted ? ` at cost ${cost}` : ""}`;
        part(".queue").innerHTML = queueMarkup(queue);
        part(".note").textContent = reveals && `Revealed: ${[...reveals].join(" ")}`;

        const choices = this.#choices(step);
        const move = queue[1] && queue[1] !== letter ? `Hold, then place ${letter}.` : `Place ${letter}.`;
        const ending = wins > 0 ? "Perfect clear!" : "No perfect clear is possible from here.";
        part(".saying").textContent =
            piece === undefined ? ending : move + (choices.has(".") ? "" : " Which piece is revealed?");
        const buttonOf = (/** @type {[string, Step]} */ [choice, [winsAfter]]) =>
            `<button type="button" value="${choice}">${choice === "." ? "Next move" : pieceMarkup(choice) + percent(winsAfter, totalAfter)}</button>`;
        part(".reveals").innerHTML = [...choices].map(buttonOf).join("");
        for (const button of this.querySelectorAll("[value=back], [value=start]"))
            button.toggleAttribute("disabled", !this.#path);
    }
}

customElements.define("unvex-tree", Tree);
