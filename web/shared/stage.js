// The layout of every screen that has a board: the board, one comment, and controls that keep their places.

import { Board } from "../board/board.js";
import { button, el, enable, fill } from "./dom.js";
import { icon } from "./icons.js";
import { other } from "./words.js";

/**
 * @import { BoardInput } from "../board/board.js"
 * @import { Child } from "./dom.js"
 * @import { Evaluation, Side } from "./types.js"
 * @typedef {"first" | "previous" | "next" | "last"} Step
 * @typedef {{label: string, act?: (() => unknown) | false | null, isPrimary?: boolean}} Action It is greyed without `act`.
 *
 * @typedef {object} StageInput
 * @property {(step: Step) => unknown} onStep
 * @property {(text: string) => Promise<unknown>} onTyped The text is kept if this fails.
 * @property {() => unknown} onFlip
 * @property {Record<string, () => unknown>} [keys]
 */

/** A second press this soon is a double tap, and not meant for whatever the button has become. */
const DOUBLE_TAP_MILLIS = 350;

/** @type {[Step, string, string][]} */
const STEPS = [
  ["first", "First position", "Home"],
  ["previous", "Previous move", "ArrowLeft"],
  ["next", "Next move", "ArrowRight"],
  ["last", "Last position", "End"],
];

export class Stage {
  /** Over and under the board. */
  top = el("div", "strip top");
  bottom = el("div", "strip bottom");
  details = el("div", "details");
  entry = el("input", {
    "aria-label": "Type a move",
    placeholder: "Type a move",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  #comment = el("div", {
    class: "comment",
    "aria-live": "polite",
    tabindex: 0,
    role: "region",
    "aria-label": "Comment",
  });
  #actions = el("div", "actions");
  /** @type {Action[]} */
  #current = [];
  #said = "";
  #whiteShare = el("i");
  #gauge = el("div", { class: "gauge", role: "img", hidden: true }, this.#whiteShare);

  /**
   * @param {string} name
   * @param {AbortSignal} signal
   * @param {BoardInput & StageInput} input
   */
  constructor(name, signal, input) {
    this.board = new Board(input);
    const flip = () => {
      this.face(other(this.board.bottom));
      input.onFlip();
    };
    const steps = STEPS.map(([step, label]) =>
      button(icon(step), () => input.onStep(step), { class: step, "aria-label": label, title: label }),
    );
    const form = el("form", "", this.entry);
    /** @type {Promise<unknown>} Each typed move waits for the one before. */
    let typed = Promise.resolve();
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = this.entry.value.trim();
      this.entry.select();
      if (text) await (typed = typed.catch(() => null).then(() => input.onTyped(text)));
      if (this.entry.value.trim() === text) this.entry.value = "";
    });
    const controls = el(
      "div",
      "controls",
      form,
      ...steps,
      button(icon("flip"), flip, { "aria-label": "Flip the board", title: "Flip the board (F)" }),
    );
    const side = el("div", "side", this.#comment, this.#actions, this.details, controls);
    this.element = el("div", `stage ${name}`, this.top, this.#gauge, this.board.element, this.bottom, side);
    const stepKeys = Object.fromEntries(STEPS.map(([step, , key]) => [key, () => input.onStep(step)]));
    this.#listen({ ...stepKeys, f: flip, "/": () => this.entry.focus(), ...input.keys }, signal);
  }

  /** @param {Side} side */
  face(side) {
    this.board.face(side);
    this.#gauge.dataset.bottom = side;
  }

  /**
   * @param {string} heading
   * @param {string | null} tone A severity, or "good".
   * @param {Child[]} parts A string is a paragraph.
   */
  say(heading, tone, ...parts) {
    const said = JSON.stringify([
      heading,
      tone,
      parts.map((part) => (part instanceof Element ? part.outerHTML : part)),
    ]);
    // A screen reader would otherwise say it again.
    if (said === this.#said) return;
    this.#said = said;
    fill(
      this.#comment,
      el("h2", "", heading),
      ...parts.map((part) => (part && typeof part === "string" ? el("p", "", part) : part)),
    );
    this.#comment.scrollTop = 0;
    this.#comment.dataset.tone = tone ?? "";
  }

  /** @param {Evaluation | null} evaluation */
  gauge(evaluation) {
    this.#gauge.hidden = !evaluation;
    this.#whiteShare.style.flexBasis = `${100 * (evaluation?.expectation ?? 0.5)}%`;
    this.#gauge.title = evaluation?.text ?? "";
    this.#gauge.setAttribute("aria-label", `For White: ${evaluation?.text}`);
  }

  /** @param {Action[]} actions A screen always gives as many. */
  offer(actions) {
    this.#current = actions;
    actions.forEach(({ label, act, isPrimary = false }, index) => {
      const slot = this.#actions.children[index] ?? this.#actions.appendChild(this.#slot(index));
      if (slot.textContent !== label) slot.textContent = label;
      slot.classList.toggle("primary", isPrimary && Boolean(act));
      enable(slot, act);
    });
  }

  /** @param {number} index */
  #slot(index) {
    let pressed = -Infinity;
    return button("", () => {
      const { act } = this.#current[index];
      if (!act || performance.now() - pressed < DOUBLE_TAP_MILLIS) return;
      pressed = performance.now();
      act();
    });
  }

  /**
   * @param {Record<string, () => unknown>} keys
   * @param {AbortSignal} signal
   */
  #listen(keys, signal) {
    addEventListener(
      "keydown",
      (event) => {
        const { key, target } = event;
        if (key === "Escape" && target === this.entry) return this.element.closest("main")?.focus();
        const isField =
          target instanceof Element && target.matches("dialog *, select, textarea, input:not([type=checkbox])");
        const isIdleEntry = target === this.entry && !this.entry.value && key.length > 1;
        if ((isField && !isIdleEntry) || event.ctrlKey || event.metaKey || event.altKey) return;
        if (key === "Escape") this.board.cancel();
        if (!Object.hasOwn(keys, key)) return;
        event.preventDefault();
        keys[key]();
      },
      { signal },
    );
  }
}

/**
 * What stands in a strip for one of the players.
 * @param {Side} side
 * @param {string} name
 * @param {number | null} rating
 */
export const player = (side, name, rating) => [
  el("i", { class: `disc ${side}`, role: "img", "aria-label": side }),
  el("strong", "", name),
  el("span", "muted", rating ? String(rating) : ""),
];
