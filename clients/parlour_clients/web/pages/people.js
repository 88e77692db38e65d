// `/people`: who is connected, to look up, talk to or ignore.

import { ask } from "../connection.js";
import { button, iconButton } from "../controls.js";
import { el, fill } from "../dom.js";
import { avatar, badge, empty, pageHeading, panel, playerLink, row, rows } from "../layout.js";
import { LEVELS } from "../levels.js";
import { openConversation } from "../messages.js";
import { poll } from "../polling.js";
import { session, titleOf } from "../session.js";
import { listed } from "../wording.js";

/** @type {Record<string, string>} */
const HOUSE = {
  beginner: "The house, knowing little more than the rules",
  tyro: "The house, playing like a novice",
  expert: "The house, at its strongest",
};

/** @type {import("../router.js").Route} */
export async function peoplePage({ signal }) {
  const lists = el("div", { class: "columns" });
  const look = () => Promise.all([ask("who"), ask("ignore")]).then(withoutIds);
  const lookAgain = await poll(signal, look, ({ players, more, ignored }) => {
    const people = players.filter((it) => !it.offers.length && !ignored.includes(it.name));
    const bots = players.filter((it) => it.offers.length);
    fill(
      lists,
      panel("Here now", rows(people.map(personRow)), more && empty("And more besides.")),
      bots.length > 0 && panel("Ready to play", rows(bots.map(botRow))),
      ignored.length > 0 && panel("Ignored", rows(ignored.map(ignoredRow))),
    );
  });

  /**
   * @param {string} player
   * @param {boolean} undo
   */
  const ignore = (player, undo) => ask("ignore", { player, undo }).then(lookAgain);

  /** @param {Wire<"PlayerInfo">} player */
  function personRow({ name }) {
    const controls = [
      iconButton("talk", `Talk with ${name}`, () => openConversation(name)),
      iconButton("bar", `Ignore ${name}`, () => ignore(name, false)),
    ];
    return row(
      avatar(name),
      playerLink(name),
      null,
      name === session.name ? badge("You") : controls,
    );
  }

  /** @param {string} name */
  function ignoredRow(name) {
    return row(
      avatar(name),
      playerLink(name),
      null,
      button("Hear again", () => ignore(name, true)),
    );
  }

  return { title: "People", content: [pageHeading("People", "Who is on this server."), lists] };
}

/** @param {[Wire<"reply.who">, Wire<"reply.ignore">]} replies */
const withoutIds = ([{ players, more }, { ignored }]) => ({ players, more, ignored });

/** @param {Wire<"PlayerInfo">} player */
function botRow({ name, offers }) {
  const detail = LEVELS.includes(name) ? HOUSE[name] : `A bot for ${listed(offers.map(titleOf))}`;
  return row(avatar(name), playerLink(name), detail);
}
