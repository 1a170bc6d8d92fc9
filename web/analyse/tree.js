// The moves on the analysis board, with their variations.

import { numbered, setUpTags } from "../shared/words.js";

/**
 * @import { Game, Move, StoredTree } from "../shared/types.js"
 * @typedef {object} Node
 * @property {Node | null} parent
 * @property {Move | null} move Only the start has none.
 * @property {Node[]} children The main move comes first.
 * @property {number[]} nags
 * @property {string} comment
 *
 * @typedef {{node: Node, isNumbered: boolean} | {variation: Item[]}} Item
 */

export class Tree {
  /** @param {StoredTree} stored */
  constructor({ start, preface, nodes, current, tags }) {
    this.tags = tags;
    this.start = start;
    /** @type {Node} */
    this.root = { parent: null, move: null, children: [], nags: [], comment: preface };
    /** @type {Node[]} */
    const made = [];
    for (const { parent, move, nags, comment } of nodes) {
      made.push(Object.assign(child(parent === null ? this.root : made[parent], move), { nags, comment }));
    }
    this.current = current === null ? this.root : made[current];
  }

  /** @param {Move} move */
  play(move) {
    this.current = this.current.children.find((known) => known.move?.uci === move.uci) ?? child(this.current, move);
  }

  /**
   * @param {Node} node
   * @returns {Game}
   */
  gameTo(node) {
    const moves = [];
    for (let at = node; at.parent && at.move; at = at.parent) moves.push(at.move.uci);
    return { ...this.start, moves: moves.reverse() };
  }

  /** The end of the current line. */
  get last() {
    let node = this.current;
    while (node.children.length) node = node.children[0];
    return node;
  }

  /** @param {number} offset How many moves further down the list of those that could be played instead. */
  sibling(offset) {
    const siblings = this.current.parent?.children ?? [];
    return siblings[siblings.indexOf(this.current) + offset] ?? this.current;
  }

  /** Makes the current line the main one. */
  promote() {
    for (let node = this.current; node.parent; node = node.parent) {
      node.parent.children = [node, ...node.parent.children.filter((other) => other !== node)];
    }
  }

  /** Drops the current move, and all that follows it. */
  prune() {
    const { parent } = this.current;
    if (!parent) return;
    parent.children = parent.children.filter((node) => node !== this.current);
    this.current = parent;
  }

  /** In the order in which they are written. */
  get items() {
    return this.root.children.length ? itemsFrom(this.root.children[0]) : [];
  }

  /** Empty unless both are named. */
  get players() {
    const { White, Black } = Object.fromEntries(this.tags);
    return White && Black ? `${White} – ${Black}` : "";
  }

  get pgn() {
    const tags = this.tags.map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`).join("");
    const head = tags + (setUpTags(this.start) || (tags && "\n"));
    const words = [braced(this.root.comment), movetext(this.items)].filter(Boolean).join(" ");
    return head + (words || head ? `${words} *` : "");
  }
}

/**
 * @param {Node} parent
 * @param {Move} move
 */
function child(parent, move) {
  /** @type {Node} */
  const node = { parent, move, children: [], nags: [], comment: "" };
  parent.children.push(node);
  return node;
}

/** @param {Node} first */
function itemsFrom(first) {
  /** @type {Item[]} */
  const items = [];
  let isNumbered = true;
  for (let node = first; node; node = node.children[0]) {
    const [main, ...others] = node.parent?.children ?? [];
    const variations = node === main ? others.map((other) => ({ variation: itemsFrom(other) })) : [];
    items.push({ node, isNumbered }, ...variations);
    isNumbered = variations.length > 0 || node.comment !== "";
  }
  return items;
}

/** @param {string} comment */
const braced = (comment) => comment && `{${comment.replaceAll("{", "(").replaceAll("}", ")")}}`;

/**
 * @param {Item[]} items
 * @returns {string}
 */
function movetext(items) {
  const words = items.flatMap((item) => {
    if ("variation" in item) return `(${movetext(item.variation)})`;
    const { move, nags, comment } = item.node;
    return [move && numbered(move, !item.isNumbered), ...nags.map((nag) => `$${nag}`), braced(comment)];
  });
  return words.filter(Boolean).join(" ");
}
