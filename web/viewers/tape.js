// The commands of a hex game around the next one, with the phrases of power marked.

const reach = 36;

class Tape extends HTMLElement {
    static observedAttributes = ["at"];

    #letters = this.dataset.letters ?? "";
    /** @type {string[]} the class of each letter */
    #marks = Array(this.#letters.length).fill("");

    constructor() {
        super();
        /** @type {number[]} */
        const spans = JSON.parse(this.dataset.phrases ?? "[]");
        for (let index = 0; index < spans.length; index += 2) {
            this.#marks.fill("phrase", spans[index], spans[index] + spans[index + 1]);
        }
        for (let index = 0; index < spans.length; index += 2) this.#marks[spans[index]] = "phrase start";
    }

    attributeChangedCallback() {
        const next = Number(this.getAttribute("at"));
        const letters = Array.from({ length: 2 * reach + 1 }, (_, offset) => {
            const place = next - reach + offset;
            const letter = document.createElement("span");
            letter.textContent = this.#letters[place] ?? " ";
            letter.className = `${this.#marks[place] ?? ""} ${place === next ? "next" : ""}`;
            return letter;
        });
        this.replaceChildren(...letters);
    }
}

customElements.define("unvex-tape", Tape);
