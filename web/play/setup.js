// The terms of a new game. They start as those of the last one.

import { address } from "../shared/address.js";
import { button, checkbox, choice, el } from "../shared/dom.js";
import { Failure, askFirst } from "../shared/notices.js";
import { ownRating } from "../shared/rating.js";
import { OpponentPicker } from "./opponent.js";
import { StartPicker } from "./start.js";
import { beginGame } from "./terms.js";

/** @import { Engine, Play, Visit } from "../shared/types.js" */

const CLOCKS = ["3+2", "5+3", "10+0", "15+10"];
/** @type {Record<string, string>} */
const PARTS = {
  "": "You make your own moves.",
  hand: "Hand and brain: the net names the piece that a grandmaster would touch, and you find the move.",
  brain: "Hand and brain: you name the piece, and the engine finds its best move.",
};

/**
 * @param {string} label
 * @param {Node[]} controls
 */
const field = (label, ...controls) => el("div", "field", el("h3", "", label), ...controls);

/**
 * @param {Engine} engine
 * @param {Visit} visit
 * @param {Play | null} current
 */
export async function setUp(engine, { place, signal }, current) {
  const last = current?.terms;
  const [text, path] = [place.get("pgn") ?? "", place.get("moves")?.split(" ") ?? []];
  const [{ pools }, own, given] = await Promise.all([
    engine.ask("about", {}, signal),
    last?.against ?? ownRating(engine, signal),
    text || path.length ? engine.ask("tree", { text, path }, signal) : null,
  ]);
  const asked = place.has("rating") && { rating: Number(place.get("rating")), pool: place.get("pool") };
  const double = place.get("double") ?? (!asked && last?.double);
  const usualKind = last?.against && !asked ? "full" : "rating";
  const opponent = new OpponentPicker(
    engine,
    pools,
    asked || (last?.rating ?? own),
    own,
    double ? "double" : usualKind,
  );
  const start = new StartPicker(engine, signal, given && { ...given.start, moves: path }, () =>
    opponent.chooseFullStrength(),
  );
  const terms = {
    side: place.get("side") ?? last?.side ?? "white",
    part: last?.part ?? "",
    warns: last?.warns ?? false,
  };
  const face = (/** @type {string} */ side) => start.face((terms.side = side) === "black" ? "black" : "white");
  face(terms.side);
  await Promise.all([opponent.listDoubles(double || ""), start.show()]);

  const clock = el("input", {
    value: last?.clock,
    "aria-label": "Minutes, and seconds for each move",
    placeholder: "min+sec",
    size: 8,
  });
  const clocks = choice(
    "Clock",
    [["", "None"], ...CLOCKS.map((own) => /** @type {[string, string]} */ ([own, own]))],
    clock.value,
    (own) => (clock.value = own),
  );
  clock.addEventListener("input", () =>
    clocks
      .querySelectorAll("input")
      .forEach((radio, index) => (radio.checked = ["", ...CLOCKS][index] === clock.value)),
  );
  const explanation = el("p", "muted small explanation", PARTS[terms.part]);
  const parts = choice(
    "Game",
    [
      ["", "Chess"],
      ["hand", "Be the hand"],
      ["brain", "Be the brain"],
    ],
    terms.part,
    (part) => (explanation.textContent = PARTS[(terms.part = part)]),
  );

  const begin = async () => {
    if (!start.value) throw new Failure(start.kind === "opening" ? "choose an opening first" : "give a position first");
    const isWhite = terms.side === "random" ? Math.random() < 0.5 : terms.side !== "black";
    await beginGame(engine, {
      ...opponent.value,
      side: isWhite ? "white" : "black",
      start: start.value,
      odds: start.odds,
      clock: clock.value.trim() || null,
      warns: terms.warns,
      part: terms.part || null,
    });
    if (location.hash === address("play")) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.hash = address("play");
  };
  const isUnderWay = current?.mover && current.id;
  const confirm = () =>
    askFirst(
      "Leave your game unfinished?",
      el("p", "", "It stays in Games, as far as it has got."),
      "Start anew",
      begin,
    );
  const resume = current?.mover && el("a", { class: "button", href: address("play") }, "Back to your game");
  return el(
    "div",
    "setup",
    start.preview,
    el(
      "div",
      "card",
      el(
        "div",
        "row",
        el("h2", "", "New game"),
        resume,
        button("Start the game", isUnderWay ? confirm : begin, "primary"),
      ),
      field("Opponent", opponent.element),
      field(
        "Your side",
        choice(
          "Your side",
          [
            ["white", "White"],
            ["random", "Random"],
            ["black", "Black"],
          ],
          terms.side,
          face,
        ),
      ),
      field("Clock", el("div", "clocks", clocks, clock)),
      field(
        "Game",
        parts,
        explanation,
        checkbox("Warn me before a blunder", terms.warns, (warns) => (terms.warns = warns)),
      ),
      field("Start from", start.element),
    ),
  );
}
