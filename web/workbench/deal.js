// A game of the trainer: the pieces that a seed deals, and the position after each move.

import { filled, pieces, settled } from "../viewers/tree.js";

/**
 * @typedef {{piece: string, field: string, wins: number, places: number[]}} Move
 * @typedef {{placed: number, hold: string, field: string, cells: string[]}} Position
 */

const inSight = 7;
export const piecesToClear = 10;

export class Deal {
    /** @type {string[]} two bags, which is all that one clear sees */
    #pieces = [];

    /** @param {number} seed */
    constructor(seed) {
        let word = seed >>> 0;
        const random = () => {
            word = (word + 0x9e3779b9) >>> 0;
            const mixed = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
            return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
        };
        for (const bag of [[...pieces], [...pieces]]) {
            while (bag.length > 0) this.#pieces.push(...bag.splice(Math.floor(random() * bag.length), 1));
        }
    }

    /** @returns {Position} */
    start() {
        return { placed: 0, hold: this.#pieces[0], field: "0", cells: Array(40).fill("_") };
    }

    /** @param {Position} position */
    query({ placed, hold, field }) {
        const seen = Math.min(placed + inSight, piecesToClear + 1);
        const queue = hold + this.#pieces.slice(placed + 1, seen).join("");
        return { field, queue, bag: this.#pieces.slice(seen).sort().join("") };
    }

    /**
     * @param {Position} position
     * @param {Move} move
     * @returns {Position}
     */
    after({ placed, hold, cells }, { piece, field, places }) {
        const active = this.#pieces[placed + 1];
        return {
            placed: placed + 1,
            hold: piece === active ? hold : active,
            field,
            cells: settled(filled(cells, places, piece)),
        };
    }
}
