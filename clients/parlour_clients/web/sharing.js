// Hands a link to a friend. A page on plain http has neither `navigator.share` nor a clipboard.

import { button } from "./controls.js";
import { el, fill } from "./dom.js";

const OWN_MACHINE = ["localhost", "127.0.0.1", "[::1]"];
const LOCAL_LINK = `This link works only on this computer. For a friend elsewhere, open Parlour by
  this computer's address on the network.`;

/** @param {string} path */
export function shareBox(path) {
  const url = location.origin + path;
  const input = el("input", { value: url, readonly: true, "aria-label": "The link" });
  input.addEventListener("focus", () => input.select());
  const isLocal = OWN_MACHINE.includes(location.hostname);
  const outcome = el(
    "small",
    { role: "status" },
    isLocal ? LOCAL_LINK : "Anybody with the link can come.",
  );

  function copy() {
    input.focus();
    input.setSelectionRange(0, url.length);
    fill(outcome, document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
  }
  // It is rejected when the person thinks better of it.
  const share = () => navigator.share({ url }).catch(() => {});

  const controls = [
    button("Copy", copy, "primary"),
    "share" in navigator && button("Share", share),
  ];
  return [el("div", { class: "inline" }, input, controls), outcome];
}
