// Starts the server and Chromium for a file of tests. Every page fails its test on a console error.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @import {BrowserContextOptions, Page} from "playwright-core" */

export const project = new URL("../..", import.meta.url).pathname;
const program = process.env.UNVEX_PROGRAM ?? join(project, "build/unvex");

export async function startWorkbench() {
    const folder = mkdtempSync(join(tmpdir(), "unvex-"));
    const env = { ...process.env, UNVEX_DATA: folder };
    const server = spawn(program, ["web", "--port", "0"], { env, stdio: ["ignore", "pipe", "inherit"] });
    process.on("exit", () => server.kill());
    const [address] = await once(createInterface(server.stdout), "line");
    const browser = await chromium.launch({
        executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    });

    return {
        folder,
        address,
        /** @param {string[]} words */
        unvex: (words, input = "") =>
            execFileSync(program, words, { cwd: folder, env, input, stdio: "pipe" }).toString(),

        /**
         * @param {string} path a page of the workbench, or a picture in the folder, which may then fetch nothing
         * @param {(page: Page) => Promise<void>} use
         * @param {BrowserContextOptions & {provokesRefusals?: boolean}} options
         */
        async withPage(path, use, options = {}) {
            const isFile = !path.startsWith("/");
            const context = await browser.newContext({ offline: isFile, reducedMotion: "reduce", ...options });
            const page = await context.newPage();
            /** @type {unknown[]} */
            const errors = [];
            page.on("pageerror", (error) => errors.push(error.stack));
            page.on("dialog", (dialog) => errors.push(`a script ran: ${dialog.message()}`) && dialog.dismiss());
            page.on("console", (message) => {
                // Chromium also logs each refusal of bad input, which some tests provoke.
                const isRefusal = options.provokesRefusals && /status of 4\d\d/.test(message.text());
                if (message.type() === "error" && !isRefusal) errors.push(message.text());
            });
            try {
                await page.goto(isFile ? `file://${join(folder, path)}` : new URL(path, address).href);
                await use(page);
            } finally {
                await context.close();
                assert.deepEqual(errors, []);
            }
        },

        async stop() {
            await browser.close();
            server.kill();
            await once(server, "exit");
            rmSync(folder, { recursive: true });
        },
    };
}

/**
 * Waits until an element has the text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} text
 */
export function sees(page, selector, text) {
    return page.locator(selector).filter({ hasText: text }).first().waitFor();
}
