// What every page has: the viewers, its title, and its place in the menu.

import "../viewers/film.js";
import "../viewers/tape.js";
import "../viewers/tree.js";

document.querySelector(`nav a[href="${CSS.escape(location.pathname)}"]`)?.setAttribute("aria-current", "page");
document.title = `${document.querySelector("h1")?.textContent} · unvex`;
