// Plays a film of src/picture/film.hpp on the drawing inside it.

/**
 * @typedef {object} FilmData
 * @property {number} opening the frame to start at
 * @property {string[]} values
 * @property {number[]} changes a slot and the number of its value, for each change
 * @property {number[]} counts the changes of each frame
 * @property {number[]} keys the frames that can be skipped to
 */

const speeds = [2, 8, 30, 120, 1000, 10000];

const controls = `
<p class="saying" aria-live="polite"></p>
<div class="scrubber"><input type="range" min="0" aria-label="Step"><span></span></div>
<div class="buttons">
  <button type="button" data-does="play">Play</button>
  <button type="button" data-does="last-key" aria-label="Previous unit">«</button>
  <button type="button" data-does="back" aria-label="Previous step">‹</button>
  <button type="button" data-does="on" aria-label="Next step">›</button>
  <button type="button" data-does="next-key" aria-label="Next unit">»</button>
  <select aria-label="Speed">${speeds.map((speed) => `<option value="${speed}">${speed} steps/s</option>`).join("")}</select>
</div>`;

class Film extends HTMLElement {
    /** @type {FilmData} */
    #data = JSON.parse(this.dataset.json ?? "");
    #last = this.#data.counts.length - 1;
    #frame = -1;
    // How many numbers of the changes lead up to that frame.
    #read = 0;
    /** @type {((value: string) => void)[]} */
    #setters = [];
    /** @type {number[]} */
    #shown = [];
    /** @type {number[]} */
    #values = [];
    #animation = 0;

    connectedCallback() {
        const panel = Object.assign(document.createElement("div"), { className: "controls", innerHTML: controls });
        panel.append(...[...this.children].slice(1));
        this.append(panel);
        const { width = 1, height = 1 } = this.querySelector("svg")?.viewBox.baseVal ?? {};
        this.style.setProperty("--aspect", String(width / height));
        this.#setters[0] = (text) => (this.#part(".saying").textContent = text);
        for (const element of this.querySelectorAll("[data-slot]")) {
            const [slot, attribute] = (element.getAttribute("data-slot") ?? "").split(" ");
            this.#setters[Number(slot)] = (value) => element.setAttribute(attribute, value);
        }
        this.#values = Array(this.#setters.length).fill(0);
        this.#slider.max = String(this.#last);
        this.#slider.addEventListener("input", () => this.#move(Number(this.#slider.value)));
        this.#speed.value = String(speeds.find((speed) => speed * 40 >= this.#last) ?? speeds.at(-1));

        const { keys } = this.#data;
        for (const button of this.querySelectorAll("[data-does$=key]")) button.toggleAttribute("hidden", !keys.length);
        /** @type {Record<string, () => void>} */
        const actions = {
            play: () => (this.#animation ? this.#pause() : this.#play()),
            back: () => this.#move(this.#frame - 1),
            on: () => this.#move(this.#frame + 1),
            "last-key": () => this.#move(keys.findLast((key) => key < this.#frame) ?? 0),
            "next-key": () => this.#move(keys.find((key) => key > this.#frame) ?? this.#last),
        };
        for (const [name, act] of Object.entries(actions)) this.#part(`[data-does=${name}]`).onclick = act;
        this.#show(this.#data.opening);
    }

    disconnectedCallback() {
        cancelAnimationFrame(this.#animation);
    }

    /** @param {string} place as a `moved` event gave it */
    goTo(place) {
        this.#show(Number.parseInt(place) || 0);
    }

    /** @param {string} selector */
    #part(selector) {
        return /** @type {HTMLElement} */ (this.querySelector(selector));
    }

    get #slider() {
        return /** @type {HTMLInputElement} */ (this.#part("input"));
    }

    get #speed() {
        return /** @type {HTMLSelectElement} */ (this.#part("select"));
    }

    /** @param {number} frame */
    #move(frame) {
        this.#show(frame);
        this.#pause();
    }

    #pause() {
        cancelAnimationFrame(this.#animation);
        this.#animation = 0;
        this.#part("[data-does=play]").textContent = "Play";
        this.#part(".saying").ariaLive = "polite";
        this.dispatchEvent(new CustomEvent("moved", { bubbles: true, detail: String(this.#frame) }));
    }

    #play() {
        let place = this.#frame === this.#last ? 0 : this.#frame + 1;
        let then = performance.now();
        const tick = () => {
            const now = performance.now();
            place += ((now - then) / 1000) * Number(this.#speed.value);
            then = now;
            this.#show(Math.floor(place));
            if (this.#frame === this.#last) this.#pause();
            else this.#animation = requestAnimationFrame(tick);
        };
        this.#part("[data-does=play]").textContent = "Pause";
        this.#part(".saying").ariaLive = "off";
        tick();
    }

    /** @param {number} wanted */
    #show(wanted) {
        const frame = Math.max(0, Math.min(this.#last, wanted));
        const { changes, counts, values } = this.#data;
        // Going back is playing from the start, which takes milliseconds. Only the differences reach the page.
        if (frame < this.#frame) {
            this.#values.fill(0);
            this.#frame = -1;
            this.#read = 0;
        }
        while (this.#frame < frame) {
            const end = this.#read + 2 * counts[++this.#frame];
            for (; this.#read < end; this.#read += 2) this.#values[changes[this.#read]] = changes[this.#read + 1];
        }
        this.#values.forEach((value, slot) => {
            if (this.#shown[slot] !== value) this.#setters[slot]?.(values[value]);
            this.#shown[slot] = value;
        });

        this.#slider.value = String(frame);
        this.#part(".scrubber span").textContent = `${frame} / ${this.#last}`;
        for (const cursor of this.querySelectorAll("[data-travel]")) {
            const travel = Number(cursor.getAttribute("data-travel"));
            cursor.setAttribute("transform", `translate(${(travel * frame) / Math.max(this.#last, 1)})`);
        }
        this.querySelector("unvex-tape")?.setAttribute("at", String(frame));
    }
}

customElements.define("unvex-film", Film);
