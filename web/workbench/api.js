// The server's JSON API: see docs/api.md.

/**
 * @typedef {Record<string, string | number | boolean | string[] | undefined>} Options
 * @typedef {Record<string, any>} Line an answer, or with an `event` something else
 */

/**
 * The lines of a reply, as they come.
 * @param {string} verb such as `pc/chance`
 * @param {Options} options those that are empty are left out
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Line>}
 */
export async function* call(verb, options, signal) {
    const body = JSON.stringify(options, (_, value) => (value === "" ? undefined : value));
    const post = () => fetch(`/api/${verb}`, { method: "POST", body, signal });
    let response = await post();
    // The jobs that quick edits have cancelled take a moment to free their places.
    for (let tries = 0; response.status === 429 && tries < 10; tries++) {
        await new Promise((resolve) => setTimeout(resolve, 200));
        response = await post();
    }
    const reader = response.body?.getReader();
    const decoder = new TextDecoder();
    let unfinished = "";
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
        const lines = decoder.decode(part.value, { stream: true }).split("\n");
        lines[0] = unfinished + lines[0];
        unfinished = lines.pop() ?? "";
        for (const line of lines) {
            signal.throwIfAborted();
            yield JSON.parse(line);
        }
    }
    signal.throwIfAborted();
}
