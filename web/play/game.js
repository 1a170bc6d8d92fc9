// A game against the engine. The engine holds it, and this shows its latest word.

import { address } from "../shared/address.js";
import { button, el, fill, saveFile } from "../shared/dom.js";
import { MoveList } from "../shared/moves.js";
import { Failure, notify } from "../shared/notices.js";
import { Stage, player } from "../shared/stage.js";
import { readMove } from "../shared/typed.js";
import { latestOnly, pause } from "../shared/waiting.js";
import { capital, numbered, other, sentence, setUpTags } from "../shared/words.js";
import { Clocks } from "./clocks.js";
import { beginGame } from "./terms.js";

/**
 * @import { Action } from "../shared/stage.js"
 * @import { Act, Engine, Play, PlayEvent } from "../shared/types.js"
 */

/** An answer at once would hide the user's own move. With little time left the engine waits less, and a person on the clock has their own pace. */
const REPLY_MILLIS = 550;
const WAITS_IN_A_CLOCK = 100;
const CONFIRM_MILLIS = 3000;

export class GameScreen {
  /** The ply on the board, if the user has stepped back from the last. @type {number | null} */
  #browsed = null;
  /** @type {PlayEvent[]} What has been said in this position. */
  #said = [];
  #isBusy = false;
  #mayResign = false;
  #list = new MoveList((ply) => this.#browse(ply));
  #analyse = el("a", "button", "Analyse");
  #unsaved = el("section", { class: "fault small", role: "alert" });

  /**
   * @param {Engine} engine
   * @param {AbortSignal} signal
   * @param {Play} play
   */
  constructor(engine, signal, play) {
    this.engine = engine;
    this.signal = signal;
    this.play = play;
    this.nextWait = latestOnly(signal);
    /** @type {Clocks} */
    this.clocks = new Clocks(signal, () => this.#act("wait"));
    this.stage = new Stage("play", signal, {
      onMove: ({ uci }) => this.#act({ move: uci }),
      onTouch: (touch) => this.#act({ touch }),
      onStuck: () => {
        const { terms, named, mover } = this.play;
        if (terms.part && mover === "human")
          notify(named ? `the net has named the ${named[1]}` : "that piece cannot move");
      },
      onTyped: (text) => this.#type(text),
      onStep: (step) => {
        const [ply, last] = [this.#browsed ?? this.play.frames.length - 1, this.play.frames.length - 1];
        this.#browse({ first: 0, previous: ply - 1, next: ply + 1, last }[step]);
      },
      onFlip: () => this.#draw(),
    });
    const tools = el(
      "div",
      "tools",
      el("a", { class: "button", href: address("play", { new: true }) }, "New game"),
      this.#analyse,
      button("Save PGN", () => saveFile("game.pgn", this.play.pgn)),
    );
    fill(this.stage.details, this.#unsaved, this.#list.element, tools);
    this.#begin(play);
    // The game waits while the user is on another screen, but the time that they have used stays used.
    const leave = () => this.play.mover && this.play.terms.clock && this.#send("wait");
    signal.addEventListener("abort", leave);
    addEventListener("pagehide", leave, { signal });
    addEventListener(
      "focus",
      async () => {
        const { revision } = this.play;
        const latest = await engine.ask("currentGame", {}, signal);
        // The press that brought the focus may have made a move, and this answer may be older than that.
        const isStale = this.#isBusy || revision !== this.play.revision;
        if (latest && latest.revision !== revision && !isStale) this.#begin(latest);
      },
      { signal },
    );
  }

  /** @param {Play} play */
  #begin(play) {
    this.stage.face(play.terms.side);
    this.stage.entry.placeholder = play.terms.part === "brain" ? "Type a square" : "Type a move";
    this.#take(play);
  }

  /** @param {Act} act */
  #send(act) {
    return this.engine.ask("act", { revision: this.play.revision, act, thought: this.clocks.thought });
  }

  /** @param {Act} act It is dropped if another is under way. */
  async #act(act) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    const play = await this.#send(act).finally(() => (this.#isBusy = false));
    if (this.signal.aborted) return;
    if (!play) throw new Failure("this game is no longer there: start a new one");
    const isElsewhere = play.revision !== this.play.revision && !play.events.length;
    if (!isElsewhere) return this.#take(play);
    notify("the game has gone on in another tab, and this is where it stands");
    this.#begin(play);
  }

  /** @param {string} text */
  async #type(text) {
    const { mover, terms, game } = this.play;
    if (mover !== "human") throw new Failure(mover ? "it is not your move yet" : "the game is over");
    await this.#act(
      terms.part === "brain"
        ? { touch: text.toLowerCase().slice(-2) }
        : { move: (await readMove(this.engine, game, [], text)).uci },
    );
  }

  /** @param {Play} play */
  #take(play) {
    if (play.revision !== this.play.revision) [this.#said, this.#browsed, this.#mayResign] = [[], null, false];
    this.#said.push(...play.events.filter(({ kind }) => kind !== "moved" && kind !== "over"));
    this.play = play;
    this.clocks.set(play);
    this.#draw();
    const signal = this.nextWait();
    const wait = play.wait || Math.min(REPLY_MILLIS, (play.clocks[play.position.turn] ?? Infinity) / WAITS_IN_A_CLOCK);
    if (play.mover === "engine") return void pause(wait, signal).then(() => this.#act("engineMove"));
    const premove = this.stage.board.takePremove();
    if (premove) this.#act({ move: premove.uci });
  }

  /** @param {number} ply */
  #browse(ply) {
    this.#browsed = ply < this.play.frames.length - 1 ? Math.max(0, ply) : null;
    this.#draw();
  }

  #draw() {
    const { stage, play } = this;
    const { terms, frames, position, named, mover, game } = play;
    const ply = this.#browsed ?? frames.length - 1;
    const event = this.#said.at(-1);
    const marks = [named?.[0], event?.piece].flatMap((square) => (square ? { square, kind: "named" } : []));
    const arrows = event?.move ? [{ ...event.move, kind: event.kind === "warning" ? "blunder" : "better" }] : [];
    const premoves = mover === "engine" && !terms.part ? play.premoves : undefined;
    stage.board.show(
      this.#browsed === null
        ? { frame: position, moves: position.moves, namesPiece: terms.part === "brain", premoves, marks, arrows }
        : { frame: frames[ply] },
    );
    this.#comment(event);
    stage.offer(mover ? this.#duringGame() : this.#afterGame());
    for (const [strip, side] of /** @type {const} */ ([
      [stage.bottom, stage.board.bottom],
      [stage.top, other(stage.board.bottom)],
    ])) {
      fill(
        strip,
        ...(side === terms.side ? player(side, "You", null) : player(side, play.opponent, play.rating)),
        this.clocks.faces[side],
      );
    }
    this.#list.show(frames, ply);
    this.#unsaved.hidden = !play.unsaved;
    this.#unsaved.textContent = `${sentence(play.unsaved ?? "")} The game goes on, and is saved again with each move. Save PGN keeps a copy.`;
    this.#analyse.href = address("analyse", { pgn: setUpTags(game), moves: game.moves.join(" "), side: terms.side });
  }

  /** @param {PlayEvent | undefined} event The last thing that was said. */
  #comment(event) {
    const {
      stage,
      play: { conclusion, result, terms, mover, named, opponent, position, introduction, canUndo, frames },
    } = this;
    const warned = event?.kind === "warning" && event.move;
    if (conclusion) {
      const hasWon = result === (terms.side === "white" ? "1-0" : "0-1");
      stage.say(result === "1/2-1/2" ? "A draw" : `You ${hasWon ? "won" : "lost"}`, hasWon ? "good" : null, conclusion);
    } else if (this.#browsed !== null) {
      stage.say("An earlier position", null, "Step forward to go on with the game.");
    } else if (mover === "engine") {
      stage.say(`${opponent} is thinking`, null, !canUndo && !position.last && introduction);
    } else if (warned) {
      stage.say(
        "Not played yet",
        "blunder",
        el(
          "p",
          "",
          `${event.text} `,
          button("Play it anyway", () => this.#act({ move: warned.uci }), "inline"),
        ),
      );
    } else {
      const task = named ? `Move the ${named[1]}` : `Your move${terms.part === "brain" ? ": name a piece" : ""}`;
      const hints = this.#said.filter(({ kind }) => kind === "hint").map(({ text }) => text);
      const news = event?.kind === "hint" ? [...new Set(hints)].join(" ") : event?.text;
      const reply = canUndo && position.last && `${capital(opponent)} played ${numbered(position.last)}.`;
      const own = terms.part === "brain" && reply && frames.at(-2)?.last;
      stage.say(task, null, news || (own && `Your hand played ${numbered(own)}. ${reply}`) || reply || introduction);
    }
  }

  /** @returns {Action[]} */
  #duringGame() {
    const { mover, canUndo, isDrawOffered } = this.play;
    const action = (/** @type {Act} */ act) => mover === "human" && (() => this.#act(act));
    const askToResign = () => {
      const set = (/** @type {boolean} */ mayResign) => {
        this.#mayResign = mayResign;
        this.#draw();
      };
      set(true);
      pause(CONFIRM_MILLIS, this.nextWait()).then(() => set(false));
    };
    return [
      { label: "Hint", act: action("hint") },
      { label: "Take back", act: canUndo && action("undo") },
      { label: isDrawOffered ? "Accept draw" : "Offer draw", act: action("draw"), isPrimary: isDrawOffered },
      this.#mayResign
        ? { label: "Yes, resign", act: action("resign"), isPrimary: true }
        : { label: "Resign", act: mover === "human" && askToResign },
    ];
  }

  /** @returns {Action[]} */
  #afterGame() {
    const { id, terms, unsaved } = this.play;
    const again = (/** @type {typeof terms.side} */ side) => async () =>
      this.#begin((await beginGame(this.engine, { ...terms, side })) ?? this.play);
    return [
      {
        label: "Review",
        act: id !== null && !unsaved && (() => (location.hash = address("review", { game: id }))),
        isPrimary: true,
      },
      { label: "Play again", act: again(terms.side) },
      { label: "Swap sides", act: again(other(terms.side)) },
      { label: "New game", act: () => (location.hash = address("play", { new: true })) },
    ];
  }
}
