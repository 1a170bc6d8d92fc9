// Asks what a pawn is to become, on the file where it promotes.

import { button, el, svg } from "../shared/dom.js";
import { ROLES, capital } from "../shared/words.js";
import { SIZE, pieceImage } from "./diagram.js";

/** @import { Side } from "../shared/types.js" */

/**
 * @param {Side} side
 * @param {number[]} corner That of the square on which it promotes.
 * @param {(role: string | null) => void} onChoice A click beside the pieces chooses none.
 */
export function promotionChooser(side, [x, y], onChoice) {
  const pieces = [..."qnrb"].map((letter) => {
    const image = svg(
      "svg",
      { viewBox: `0 0 ${SIZE} ${SIZE}` },
      pieceImage(side === "white" ? letter.toUpperCase() : letter),
    );
    return button(image, () => onChoice(ROLES[letter]), { "aria-label": capital(ROLES[letter]) });
  });
  const column = el("div", y === 0 ? "from-top" : "from-bottom", ...pieces);
  column.style.left = `${(100 * x) / (8 * SIZE)}%`;
  const chooser = el("div", { class: "promotion", role: "group", "aria-label": "Promote to" }, column);
  chooser.addEventListener("pointerdown", (event) => event.target === chooser && onChoice(null));
  return chooser;
}
