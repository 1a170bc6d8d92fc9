// The tree of variations as text to click on.

import { button, el, fill, keepInView } from "../shared/dom.js";
import { numbered } from "../shared/words.js";

/** @import { Item, Node, Tree } from "./tree.js" */

/** By their NAGs. */
const SIGNS = ["", "!", "?", "!!", "??", "!?", "?!"];

export class Notation {
  element = el("div", { class: "notation line", role: "group", "aria-label": "Moves" });
  /** @type {Map<Node, Element>} */
  #buttons = new Map();
  /** @type {string | null} */
  #written = null;
  #onPick;

  /** @param {(node: Node) => unknown} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /** @param {Tree} tree */
  show(tree) {
    const { pgn, items } = tree;
    if (pgn !== this.#written || (tree.current.move && !this.#buttons.has(tree.current))) {
      this.#written = pgn;
      this.#buttons.clear();
      const invitation = !items.length && el("p", "muted", "Move a piece, type a move, or paste a FEN or a game.");
      fill(this.element, tree.root.comment && el("span", "note", tree.root.comment), ...this.#write(items), invitation);
    }
    this.#buttons.forEach((item, node) => item.setAttribute("aria-current", String(node === tree.current)));
    requestAnimationFrame(() => keepInView(this.element, this.#buttons.get(tree.current)));
  }

  /**
   * @param {Item[]} items
   * @returns {Element[]}
   */
  #write(items) {
    return items.flatMap((item) => {
      if ("variation" in item) return el("div", "variation", ...this.#write(item.variation));
      const { move, nags, comment } = item.node;
      const signs = nags.map((nag) => SIGNS[nag] ?? "").join("");
      const element = button(move && numbered(move, !item.isNumbered) + signs, () => this.#onPick(item.node), {
        tabindex: -1,
      });
      this.#buttons.set(item.node, element);
      return comment ? [element, el("span", "note", comment)] : element;
    });
  }
}
