/**
 * The element that a page must have.
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(selector, kind) {
    const element = document.querySelector(selector);
    if (element instanceof kind) return element;
    throw new Error(`the page has no ${selector}`);
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function part(id) {
    return find(`#${id}`, HTMLElement);
}

/**
 * @param {Record<string, () => unknown>} actions by the id of each button
 */
export function onClicks(actions) {
    for (const [id, act] of Object.entries(actions)) part(id).addEventListener("click", act);
}

/**
 * Calls `take` with the text of each file that the user picks.
 * @param {string} id of a button
 * @param {(text: string) => unknown} take
 */
export function onFile(id, take) {
    const picker = Object.assign(document.createElement("input"), { type: "file" });
    part(id).addEventListener("click", () => picker.click());
    picker.addEventListener("change", async () => {
        const text = await picker.files?.[0]?.text();
        picker.value = "";
        if (text !== undefined) take(text);
    });
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {HTMLTableSectionElement} body
 * @param {(string | Node)[]} cells
 */
export function addRow(body, cells) {
    const row = body.insertRow();
    for (const cell of cells) row.insertCell().append(cell);
}
