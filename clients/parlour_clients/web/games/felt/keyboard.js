// Play by keyboard. A group of buttons, marked `data-keys`, is one stop for Tab, and the arrows
// move within it. In a row they skip what cannot be pressed. In a grid, whose `data-keys` is its
// number of columns, they go square by square.

const USABLE = 'button:not([aria-disabled="true"])';

/** On a phone, focus that nobody asked for would only put a ring around a card. */
const TOUCH_ONLY = matchMedia("(pointer: coarse)");

export class Keyboard {
  /** Where focus last was in each group, by the group's name. @type {Map<string | null, number>} */
  #places = new Map();
  #felt;

  /** @param {HTMLElement} felt */
  constructor(felt) {
    this.#felt = felt;
    felt.addEventListener("keydown", (event) => this.#press(event));
    felt.addEventListener("focusin", ({ target }) => {
      const group = groupOf(target);
      if (!(group && target instanceof HTMLButtonElement)) return;
      this.#places.set(group.ariaLabel, buttonsIn(group).indexOf(target));
      this.#markStops();
    });
  }

  /**
   * Redraws, and then puts focus on something that can be pressed, unless the player has taken it
   * off the table, as to talk.
   * @template T
   * @param {() => T} redraw
   */
  keepFocus(redraw) {
    const before = document.activeElement;
    const wasHere = this.#felt.contains(before);
    const result = redraw();
    const stops = this.#markStops();
    const kept = wasHere && before?.matches("button") && before.isConnected ? before : null;
    if (kept && (kept.matches(USABLE) || columnsOf(groupOf(kept)))) return result;
    if (wasHere || (before?.matches("body, main") && !TOUCH_ONLY.matches)) {
      const inPlay = stops.find((stop) => groupOf(stop)?.querySelector(USABLE));
      const next = inPlay ?? this.#felt.querySelector(USABLE) ?? kept ?? (wasHere && this.#felt);
      if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    }
    return result;
  }

  /** Leaves one button of each group in the order of Tab, and returns those buttons. */
  #markStops() {
    return [...this.#felt.querySelectorAll("[data-keys]")].map((group) => {
      const buttons = buttonsIn(group);
      const place = this.#places.get(group.ariaLabel) ?? 0;
      const nearestFirst = [...buttons.slice(place), ...buttons.slice(0, place).reverse()];
      const wishes = [":focus", ".hinted", columnsOf(group) ? "*" : USABLE, "*"];
      const [stop] = wishes.flatMap((wish) => nearestFirst.filter((each) => each.matches(wish)));
      for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
      return stop;
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const shortcut = this.#felt.querySelector(
      `${USABLE}[aria-keyshortcuts="${CSS.escape(event.key)}" i]`,
    );
    const neighbour = neighbourOf(event.target, event.key);
    if (shortcut instanceof HTMLElement) shortcut.click();
    else if (neighbour) neighbour.focus();
    else return;
    event.preventDefault();
  }
}

/**
 * The button that a key leads to, if it is one that moves focus.
 * @param {EventTarget | null} button
 * @param {string} key
 */
function neighbourOf(button, key) {
  const group = groupOf(button);
  if (!(group && button instanceof HTMLButtonElement)) return undefined;
  const columns = columnsOf(group);
  const skips = !columns && group.querySelector(USABLE);
  const buttons = buttonsIn(group).filter(
    (each) => !skips || each === button || each.matches(USABLE),
  );
  const [at, down] = [buttons.indexOf(button), columns || 1];
  /** @type {Record<string, number>} */
  const places = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - down,
    ArrowDown: at + down,
    Home: 0,
    End: buttons.length - 1,
  };
  const place = places[key];
  return place === undefined ? undefined : (buttons[place] ?? button);
}

/** @param {EventTarget | null} target */
function groupOf(target) {
  return target instanceof Element ? target.closest("[data-keys]") : null;
}

/** @param {Element} group */
function buttonsIn(group) {
  return [...group.querySelectorAll("button")];
}

/** @param {Element | null} group */
function columnsOf(group) {
  return Number(group?.getAttribute("data-keys"));
}
