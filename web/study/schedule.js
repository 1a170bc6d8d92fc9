// Spaced repetition: when each drill comes back.

/**
 * @import { Card, Drill } from "../shared/types.js"
 *
 * @typedef {object} CardSource
 * @property {Record<string, Card>} cards
 * @property {(id: string, was: Card | null, card: Card) => Promise<Card | null>} keepCard
 *   If the card is no longer as it was, it returns the newer one instead.
 */

const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;
/** After each solution in a row. */
const DAYS = [1, 3, 7, 16, 35, 75, 160];
const AFTER_A_MISS = 10 * MINUTE;
/** So that "tomorrow" does not mean "not before this hour tomorrow". */
const GRACE = 4 * 60 * MINUTE;

/**
 * A drill that is solved before it is due proves little, and stays as it is.
 * @param {{game: string}} drill
 * @param {Card | null} card
 * @param {"solved" | "hinted" | "missed"} outcome
 * @returns {Card}
 */
export function afterAttempt({ game }, card, outcome, now = Date.now()) {
  if (outcome === "missed") return { game, streak: 0, due: now + AFTER_A_MISS };
  if (outcome === "solved" && card && card.due > now) return card;
  const streak = outcome === "solved" ? (card?.streak ?? 0) : 0;
  return { game, streak: streak + 1, due: now + DAY * DAYS[Math.min(streak, DAYS.length - 1)] - GRACE };
}

/**
 * Enters an attempt in the drill's card. If another tab has changed that meanwhile, it is entered in theirs.
 * @param {CardSource} source
 * @param {{id: string, game: string}} drill
 * @param {"solved" | "hinted" | "missed"} outcome
 */
export async function record(source, drill, outcome) {
  const { id } = drill;
  /** @type {Card | null} */
  let was = source.cards[id] ?? null;
  do {
    source.cards[id] = afterAttempt(drill, was, outcome);
    was = await source.keepCard(id, was, source.cards[id]);
  } while (was);
}

/** @param {Card | undefined} card */
export function stateOf(card, now = Date.now()) {
  if (!card) return "new";
  if (card.due <= now) return "due";
  return card.streak ? "solved" : "missed";
}

/**
 * What to do now: the drills that are due, the longest overdue first, and then the new ones.
 * @param {Drill[]} drills
 * @param {Record<string, Card>} cards
 */
export function queue(drills, cards) {
  const [due, fresh] = ["due", "new"].map((state) => drills.filter(({ id }) => stateOf(cards[id]) === state));
  return [...due.sort((one, other) => cards[one.id].due - cards[other.id].due), ...fresh];
}

/**
 * `in 3 days`
 * @param {number} due
 */
export function whenDue(due, now = Date.now()) {
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  const wait = Math.max(MINUTE, due - now);
  if (wait < 60 * MINUTE) return words.format(Math.round(wait / MINUTE), "minute");
  return wait < DAY / 2
    ? words.format(Math.round(wait / (60 * MINUTE)), "hour")
    : words.format(Math.round(wait / DAY), "day");
}
