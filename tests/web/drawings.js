// Reads the drawings on a page.

// The middle of a cell of a drawing, on the screen.
export function cellOn(page, selector, row, col) {
    return page.evaluate(
        ([selector, row, col]) => {
            const svg = document.querySelector(selector);
            const side = svg.dataset.cell;
            const { x, y } = new DOMPoint((col + 0.5) * side, (row + 0.5) * side).matrixTransform(svg.getScreenCTM());
            return [x, y];
        },
        [selector, row, col],
    );
}

// A field's letters, from the bottom left.
export function fieldOn(page, selector) {
    return page.$$eval(`${selector} svg [data-piece]`, (cells) => cells.map((cell) => cell.dataset.piece).join(""));
}
