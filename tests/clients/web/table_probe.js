// Puts a game's table into the page, with no server behind it, and reports on what it draws.

window.probe = {
  async lay(info, width, height) {
    const { loadGame } = await import("/static/games/index.js");
    const box = document.createElement("div");
    box.style.cssText = `width: ${width}px; height: ${height}px`;
    const [main, title] = ["main", "h1"].map((tag) => document.createElement(tag));
    title.append(info.title);
    main.append(title, box);
    document.body.replaceChildren(main);
    this.table?.destroy();
    this.sent = [];
    this.table = (await loadGame(info.name)).createTable(box, {
      info,
      act: (action) => this.sent.push(action),
    });
  },

  all: (selector) => [...document.querySelectorAll(`.tabletop ${selector}`)],

  /** Shows each scene, and presses whatever its hint marks until a move is sent. */
  async follow(scenes) {
    const reports = [];
    for (const scene of scenes) {
      await this.table.show(scene);
      const report = {
        cards: this.all(".card[aria-label]").map((card) => card.ariaLabel),
        offered: this.all("[data-act]").map((button) => button.dataset.act),
        usable: this.all("button:not([aria-disabled])").length,
        misplaced: this.misplaced(),
      };
      for (let presses = 0; scene.hint && !this.sent.length && presses < 4; presses++) {
        const marked = [...this.all(".hinted[data-act]"), ...this.all(".hinted")];
        marked.find((button) => button.dataset.act || button.ariaPressed !== "true").click();
      }
      reports.push({ ...report, sent: this.sent.splice(0) });
    }
    return reports;
  },

  /** Whatever a player needs that is off the felt. A card may hang over its near edge. */
  misplaced() {
    const felt = document.querySelector(".tabletop").getBoundingClientRect();
    const isOff = (element) => {
      const { left, right, top, bottom, width } = element.getBoundingClientRect();
      const foot = element.matches(".card, .held") ? top + width * 0.8 : bottom;
      const beyond = [felt.left - left, right - felt.right, felt.top - top, foot - felt.bottom];
      return width && Math.max(...beyond) > 1;
    };
    return this.all(":is(button, .card, .die, .plate, .slip)")
      .filter(isOff)
      .map((element) => `${element.className} ${element.ariaLabel ?? element.textContent}`);
  },

  /** Shows a scene, and gives each different text that the selector had on the way. */
  async watch(scene, selector) {
    const seen = [];
    const observer = new MutationObserver(() => {
      const text = this.all(selector)
        .map((element) => element.ariaLabel ?? element.textContent)
        .join(", ");
      if (text && text !== seen.at(-1)) seen.push(text);
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    await this.table.show(scene);
    observer.disconnect();
    return seen;
  },
};
