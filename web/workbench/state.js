// A page's state is the named fields of its form. The address keeps those that differ from the example.

import { find } from "./dom.js";

// Browsers refuse addresses from about two million characters on.
const longestAddress = 1_500_000;

const form = find("form", HTMLFormElement);
const fields = [...form.querySelectorAll("[name]")].map((field) => /** @type {HTMLInputElement} */ (field));
const examples = new Map(fields.map((field) => [field.name, field.value]));
// Where the viewer is, in a film or a tree.
let place = "";
let pending = 0;

function save() {
    const changed = fields.filter((field) => field.value !== examples.get(field.name));
    const query = new URLSearchParams(changed.map((field) => [field.name, field.value]));
    if (place) query.set("at", place);
    const text = query.toString();
    history.replaceState(null, "", text && text.length < longestAddress ? `#${text}` : location.pathname);
}

// Browsers also limit how often the address may change.
function saveSoon() {
    pending ||= window.setTimeout(() => {
        pending = 0;
        save();
    }, 100);
}

/** @param {string} name */
function fieldOf(name) {
    return /** @type {HTMLInputElement} */ (fields.find((field) => field.name === name));
}

/** @param {string} name */
export function get(name) {
    return fieldOf(name).value;
}

/** @param {Record<string, string | number>} values */
export function set(values) {
    for (const [name, value] of Object.entries(values)) fieldOf(name).value = String(value);
    place = "";
    saveSoon();
}

// Before a change that replaces the user's work, so that the browser's Back brings that back.
export function keepForBack() {
    save();
    history.pushState(null, "", location.href);
}

/**
 * Calls `show` with the state in the address, now and whenever the user opens another, and `onEdit` with the name of
 * each field that the user changes.
 * @param {() => Promise<unknown>} show
 * @param {(name: string) => unknown} onEdit
 */
export function start(show, onEdit) {
    const load = async () => {
        clearTimeout(pending);
        pending = 0;
        const query = new URLSearchParams(location.hash.slice(1));
        for (const field of fields) field.value = query.get(field.name) ?? examples.get(field.name) ?? "";
        place = query.get("at") ?? "";
        await show();
        const viewer = /** @type {{goTo(place: string): void} | null} */ (
            /** @type {unknown} */ (document.querySelector("unvex-film, unvex-tree"))
        );
        if (place) viewer?.goTo(place);
    };
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
        set({});
        onEdit(/** @type {HTMLInputElement} */ (target).name);
    });
    document.addEventListener("moved", (event) => {
        place = /** @type {CustomEvent<string>} */ (event).detail;
        saveSoon();
    });
    window.addEventListener("popstate", load);
    load();
}
