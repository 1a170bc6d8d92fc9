// The app: every screen, with an engine behind it.

import { openAnalysis } from "../analyse/screen.js";
import { openGames } from "../games/screen.js";
import { openPlay } from "../play/screen.js";
import { openPractice } from "../prepare/practice.js";
import { openPrepare } from "../prepare/screen.js";
import { openReview } from "../review/screen.js";
import { liveReviews } from "../review/live.js";
import { svg } from "../shared/dom.js";
import { startShell } from "../shared/shell.js";
import { openDrills } from "../study/drills.js";
import { liveStudy, openLiveStudy } from "../study/live.js";
import { connect } from "./connect.js";
import { engineOn } from "./engine.js";

const engine = engineOn(connect(() => reopen()));
const symbols = svg("svg", { class: "symbols", "aria-hidden": "true" });
symbols.innerHTML = await (await fetch("board/pieces.svg")).text();
document.body.append(symbols);

const reopen = startShell({
  games: { menu: "games", open: (visit) => openGames(engine, visit) },
  analyse: { menu: "analyse", open: (visit) => openAnalysis(engine, visit) },
  play: { menu: "play", open: (visit) => openPlay(engine, visit) },
  review: { menu: "review", open: (visit) => openReview(liveReviews(engine), visit) },
  study: { menu: "study", open: (visit) => openLiveStudy(engine, visit) },
  drill: { menu: "study", open: async (visit) => openDrills(await liveStudy(engine, visit), visit) },
  prepare: { menu: "prepare", leadsBack: true, open: (visit) => openPrepare(engine, visit) },
  practise: { menu: "prepare", leadsBack: true, open: (visit) => openPractice(engine, visit) },
});
