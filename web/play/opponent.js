// Choosing whom to play: a rating, a double, or the engine at full strength.

import { button, choice, el, enable, fileButton, select, setOptions } from "../shared/dom.js";
import { Failure, askFirst, notify } from "../shared/notices.js";
import { RatingPicker } from "../shared/rating.js";

/** @import { Engine, Pool, Rating } from "../shared/types.js" */

export class OpponentPicker {
  #doubles = select("Double", [], "", () => null);
  #remove = button("Remove", () => this.#removeDouble());

  /**
   * @param {Engine} engine
   * @param {Pool[]} pools
   * @param {Rating} rating
   * @param {Rating} own The user's.
   * @param {string} kind
   */
  constructor(engine, pools, rating, own, kind) {
    this.engine = engine;
    this.kind = kind;
    this.rating = new RatingPicker(pools, rating, () => null);
    this.own = new RatingPicker(pools, own, () => null);
    this.own.slider.ariaLabel = "Your rating";
    this.own.pools.ariaLabel = "Kind of your rating";
    this.own.slider.title = "The engine plays the moves that score best against such a player";
    const load = fileButton("Load…", async ([file]) => this.listDoubles((await engine.addDouble(file.name, file)).id));
    load.title = "A profile that “touchmove profile” made";
    /** @type {Record<string, HTMLElement>} */
    const panels = {
      rating: el("div", "row", ...this.rating.controls),
      double: el("div", "row", this.#doubles, load, this.#remove),
      full: el("div", "row", el("span", "muted", "You are"), ...this.own.controls),
    };
    const show = (/** @type {string} */ chosen) => {
      this.kind = chosen;
      for (const [own, panel] of Object.entries(panels)) panel.hidden = own !== chosen;
    };
    show(kind);
    this.element = el(
      "div",
      "opponent",
      choice(
        "Opponent",
        [
          ["rating", "A rating"],
          ["double", "A double"],
          ["full", "Full strength"],
        ],
        kind,
        show,
      ),
      ...Object.values(panels),
    );
  }

  get value() {
    if (this.kind === "double" && !this.#doubles.value)
      throw new Failure("there is no double yet: make one in Study, or load one");
    return {
      rating: this.kind === "rating" ? this.rating.value : null,
      double: this.kind === "double" ? this.#doubles.value : null,
      against: this.kind === "full" ? this.own.value : null,
    };
  }

  chooseFullStrength() {
    [...this.element.querySelectorAll(".choice input")].at(-1)?.closest("label")?.click();
  }

  /** @param {string} chosen */
  async listDoubles(chosen) {
    const { doubles, faults } = await this.engine.ask("doubles", {});
    /** @type {[string, string][]} */
    const options = doubles.map(({ id, name, rating, games }) => [
      id,
      [name, rating?.rating, games && `${games} games`].filter(Boolean).join(" · "),
    ]);
    setOptions(this.#doubles, options.length ? options : [["", "None yet: make one in Study"]], chosen);
    enable(this.#remove, options.length);
    if (faults.length) notify(faults[0]);
  }

  #removeDouble() {
    const [id, name] = [this.#doubles.value, this.#doubles.selectedOptions[0].text];
    askFirst("Remove this double?", el("p", "", name), "Remove", () =>
      this.engine.ask("removeDouble", { id }).then(() => this.listDoubles("")),
    );
  }
}
