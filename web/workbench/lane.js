// Runs a page's jobs of one kind, one at a time: a new job cancels the one that it replaces. It shows the progress,
// the picture, and each error beside the input that caused it.

import { call } from "./api.js";
import { download, part } from "./dom.js";

/**
 * @import {Line, Options} from "./api.js"
 * @typedef {{answers: Line[], picture: string}} Reply
 */

// A quicker job ends before a progress bar would help.
const patience = 300;

/**
 * Beside its input, a message needs neither the input's name nor the command line's options.
 * @param {Line} error
 * @returns {string}
 */
function plainly({ message, option }) {
    const named = new RegExp(`^(?:the )?${option}(?: \\d+)?(?::(\\d+))?: `);
    const place = (/** @type {string} */ _, /** @type {string} */ line) => (Number(line) > 1 ? `Line ${line}: ` : "");
    return message.replace(named, place).replace(/ \(see --\w+\)|: give a --.*|; give a .*/, "");
}

export class Lane {
    #aliases;
    #output;
    #subject;
    #controller = new AbortController();
    #bar = document.createElement("div");
    /** @type {HTMLElement[]} */
    #remarks = [];

    /**
     * @param {HTMLElement | null} output takes the pictures, which are then asked for
     * @param {string} subject the input to blame for an error that names none
     * @param {Record<string, string>} aliases the inputs of options that have another name on the page
     */
    constructor(output, subject, aliases = {}) {
        this.#aliases = aliases;
        this.#output = output;
        this.#subject = subject;
        this.#bar.className = "job";
        this.#bar.role = "status";
        this.#bar.hidden = true;
        this.#bar.innerHTML = `<span></span><progress aria-label="Progress"></progress><button type="button">Cancel</button>`;
        document.body.append(this.#bar);
        const stop = () => {
            if (this.#bar.hidden) return;
            this.cancel();
            this.#remark("note", "Cancelled.", this.#subject);
        };
        this.#bar.querySelector("button")?.addEventListener("click", stop);
        document.addEventListener("keydown", ({ key }) => key === "Escape" && stop());
    }

    cancel() {
        this.#controller.abort();
        this.#bar.hidden = true;
        this.retract();
    }

    // Takes back what the last job said.
    retract() {
        for (const remark of this.#remarks.splice(0)) {
            remark.parentElement?.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
            remark.remove();
        }
    }

    /**
     * @param {string} verb
     * @param {Options} options
     * @param {(answer: Line) => void} [onAnswer]
     * @returns {Promise<Reply | undefined>} nothing if it was cancelled or has no answer
     */
    async run(verb, options, onAnswer) {
        this.cancel();
        const { signal } = (this.#controller = new AbortController());
        this.#output?.classList.add("stale");
        this.#showProgress({ stage: "working" });
        const timer = setTimeout(() => (this.#bar.hidden = signal.aborted), patience);
        /** @type {Reply} */
        const reply = { answers: [], picture: "" };
        try {
            const wishes = { progress: true, picture: this.#output ? "fragment" : undefined };
            for await (const line of call(verb, { ...wishes, ...options }, signal)) this.#take(line, reply, onAnswer);
        } catch (error) {
            if (signal.aborted) return undefined;
            if (!(error instanceof TypeError)) throw error;
            this.complain("The server does not answer. Is `unvex web` still running?");
            return undefined;
        } finally {
            clearTimeout(timer);
            if (!signal.aborted) this.#bar.hidden = true;
        }
        return reply.answers.length > 0 || reply.picture ? reply : undefined;
    }

    /**
     * @param {string} message
     * @param {string} [option]
     */
    complain(message, option = this.#subject) {
        // A message of several lines points at a place.
        const remark = this.#remark(message.includes("\n") ? "error pointing" : "error", message, option);
        remark.role = "alert";
        remark.parentElement?.querySelector("input, textarea, select")?.setAttribute("aria-invalid", "true");
    }

    /**
     * @param {Line} line
     * @param {Reply} reply
     * @param {(answer: Line) => void} [onAnswer]
     */
    #take(line, reply, onAnswer) {
        if (line.event === "error") this.complain(plainly(line), this.#aliases[line.option] ?? line.option);
        if (line.event === "message") this.#remark("note", line.message, this.#subject);
        if (line.event === "progress") this.#showProgress(line);
        if (line.event === "picture") reply.picture = line.markup;
        if (line.event === "picture" && this.#output) {
            // The server has escaped every text in it.
            this.#output.innerHTML = line.markup;
            this.#output.classList.remove("stale");
        }
        if (line.event) return;
        reply.answers.push(line);
        onAnswer?.(line);
    }

    /** @param {Line} progress */
    #showProgress({ stage, done, total }) {
        const [label, meter] = this.#bar.children;
        label.textContent = stage;
        if (total > done) meter.setAttribute("value", String(done / total));
        else meter.removeAttribute("value");
    }

    /**
     * @param {string} className
     * @param {string} textContent
     * @param {string} option
     */
    #remark(className, textContent, option) {
        const beside = (/** @type {string} */ name) =>
            [...document.querySelectorAll(`[data-option~="${name}"]`)].find((place) => !place.closest("[hidden]"));
        const place = beside(option) ?? beside(this.#subject) ?? document.querySelector("form");
        const remark = Object.assign(document.createElement("p"), { className, textContent });
        // Two lanes may read the same input.
        const isSaid = [...document.querySelectorAll(".error, .note")].some((said) => said.textContent === textContent);
        if (!isSaid) place?.append(remark);
        this.#remarks.push(remark);
        return remark;
    }
}

/**
 * Has the page's two buttons save the picture of what it shows.
 * @param {string} subject as for a lane
 * @param {() => [verb: string, options: Options]} question
 */
export function offerPictures(subject, question) {
    const lane = new Lane(null, subject);
    for (const format of ["html", "svg"]) {
        part(`save-${format}`).addEventListener("click", async () => {
            const [verb, options] = question();
            const reply = await lane.run(verb, { ...options, picture: format });
            if (reply?.picture) download(`${verb.replace("/", "-")}.${format}`, reply.picture);
        });
    }
}
