// What surrounds every page: the site's header, and the banner that tells of a lost connection.

import { connect, connection } from "./connection.js";
import { button } from "./controls.js";
import { el, fill } from "./dom.js";
import { icon } from "./icons.js";
import { noticeArea } from "./notices.js";
import { arrivals, main } from "./router.js";
import { isGuest, session } from "./session.js";

/** @type {[href: string, label: string, icon: import("./icons.js").IconName][]} */
const SECTIONS = [
  ["/", "Play", "cards"],
  ["/people", "People", "people"],
  ["/leaders", "Leaders", "cup"],
  ["/history", "History", "clock"],
];

const header = el("header", { class: "site-header" });
const banner = el("div", { class: "banner", role: "alert" });

export function drawShell() {
  fill(
    document.body,
    el("aside", { "aria-label": "Connection" }, banner),
    header,
    main,
    noticeArea,
  );
  drawHeader();
  arrivals.add(drawHeader);
  connection.changes.add(drawBanner);
}

function drawHeader() {
  const here = `/${location.pathname.split("/")[1]}`;
  /** @param {string} href */
  const to = (href) => ({ href, "aria-current": href === here ? "page" : null });
  const logo = el("img", { src: "/static/icon.svg", alt: "", width: 32, height: 32 });
  const sections = SECTIONS.map(([href, label, name]) => el("a", to(href), icon(name), label));
  const who = session.name && !isGuest() ? session.name : "Guest";
  fill(
    header,
    el("a", { class: "brand", href: "/" }, logo, "Parlour"),
    el("nav", { "aria-label": "Sections" }, sections),
    el("a", { class: "button me", ...to("/me") }, icon("person"), el("bdi", {}, who)),
  );
}

function drawBanner() {
  if (connection.state === "replaced") {
    const text = "You have Parlour open in another tab, or on another device.";
    fill(banner, el("p", {}, text), button("Play here", connect));
  } else if (connection.state === "offline") {
    const text = `${connection.cause} Trying again…`;
    // A screen reader would read the alert again at each try.
    if (banner.textContent !== text) fill(banner, el("p", {}, text));
  } else {
    fill(banner);
  }
}
