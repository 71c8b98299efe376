// The search tree: a row for each depth, in which a try stands in the column of its value.

import { find, grouped, make } from "./dom.js";
import { indexOfStep } from "./recording.js";
/** @import { Recording, Replay, Scene, TreeNode } from "./recording.js" */

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

export class Tree {
  #list = find("tree", HTMLOListElement);
  /** @type {string[]} What each row shows, so that only those that change are made again. */
  #shown = [];
  #replay;

  /**
   * @param {Replay} replay
   * @param {(index: number) => void} jump Goes to a moment.
   */
  constructor(replay, jump) {
    this.#replay = replay;
    this.#list.style.setProperty("--n", String(replay.n));
    this.#list.classList.toggle("dense", replay.n > 16);
    this.#list.addEventListener("click", ({ target }) => {
      const index = target instanceof Element && target.closest("button")?.dataset.index;
      if (!index) return;
      const hadFocus = this.#list.contains(document.activeElement);
      jump(Number(index));
      if (hadFocus) this.#current()?.focus();
    });
  }

  /**
   * @param {Scene} scene
   * @param {Recording} recording
   */
  show({ tree }, recording) {
    /** @type {TreeNode[][]} */
    const rows = [];
    for (const node of tree) (rows[node[0]] ??= []).push(node);
    const wanted = rows.map((row, depth) => String([recording.strategy, rows[depth - 1]?.at(-1), row]));
    const staying = wanted.findIndex((row, depth) => row !== this.#shown[depth]);
    const firstNew = staying < 0 ? rows.length : staying;
    this.#shown = wanted;

    for (const row of [...this.#list.children].slice(firstNew)) row.remove();
    for (let depth = firstNew; depth < rows.length; depth++) {
      this.#list.append(this.#row(rows[depth], rows[depth - 1]?.at(-1), recording));
    }
    this.#current()?.removeAttribute("aria-current");
    const latest = this.#list.querySelector("li:last-child button:last-child");
    latest?.setAttribute("aria-current", "step");
    if (latest) this.#reveal(latest);
  }

  /** @returns {HTMLElement | null} */
  #current() {
    return this.#list.querySelector("[aria-current]");
  }

  /**
   * Scrolls the tree alone; `scrollIntoView` would drag a phone's whole page along.
   * @param {Element} node
   */
  #reveal(node) {
    const [view, box] = [this.#list.getBoundingClientRect(), node.getBoundingClientRect()];
    const [left, right] = [view.left + view.width / 3, view.right - box.width];
    this.#list.scrollLeft += Math.min(box.left - left, 0) + Math.max(box.right - right, 0);
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  /**
   * @param {TreeNode[]} nodes
   * @param {TreeNode | undefined} parent
   * @param {Recording} recording
   */
  #row(nodes, parent, recording) {
    const { n, item } = this.#replay;
    const from = parent ? parent[2] + 0.5 : n / 2;
    const edges = nodes.map(([, , value, , fate]) => {
      const to = value + 0.5;
      return `<path data-tone="${fate}" d="M${from} 0C${from} .6 ${to} .3 ${to} 1"/>`;
    });
    const tries = make("div", { class: "tries" });
    tries.innerHTML = `<svg viewBox="0 0 ${n} 1" preserveAspectRatio="none" aria-hidden="true">${edges.join("")}</svg>`;
    tries.append(...nodes.map((node) => this.#node(node, recording)));
    return make("li", {}, make("span", { class: "item" }, `${item} ${nodes[0][1]}`), tries);
  }

  /**
   * @param {TreeNode} node
   * @param {Recording} recording
   */
  #node([, item, value, step, fate, triesBelow], recording) {
    const [words, index] = [this.#replay, indexOfStep(recording, step)];
    const undone = `undone after ${grouped(triesBelow)} more ${triesBelow === 1 ? "try" : "tries"}`;
    const outcome = fate === "undo" ? undone : fate === "place" ? "placed" : "rejected";
    const when = `step ${grouped(step)}${index === null ? ", which is left out" : ""}`;
    const label = `${words.item} ${item} at ${words.value} ${value}, ${outcome}: ${when}`;
    const button = make("button", { "data-tone": fate, "aria-label": label, title: label }, String(value));
    button.style.gridColumn = String(value + 1);
    if (index === null) button.setAttribute("aria-disabled", "true");
    else button.dataset.index = String(index);
    if (triesBelow > 0) {
      button.append(make("small", {}, triesBelow < 1000 ? String(triesBelow) : compact.format(triesBelow)));
    }
    return button;
  }
}
