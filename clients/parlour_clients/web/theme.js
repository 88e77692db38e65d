// Chooses the light or the dark colours of theme.css.

import { recall, remember } from "./storage.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  document.documentElement.dataset.theme =
    recall("theme") || (systemIsDark.matches ? "dark" : "light");
}

export function followTheme() {
  applyTheme();
  systemIsDark.addEventListener("change", applyTheme);
}

/** @param {string} theme `light`, `dark`, or empty for the system's. */
export function chooseTheme(theme) {
  remember("theme", theme);
  applyTheme();
}
