// The panes of words: the reason, the counts, and the pseudocode with its lit line.

import { find, grouped, make } from "./dom.js";
/** @import { Recording, Replay, Scene } from "./recording.js" */

/**
 * @param {Replay} replay
 * @param {Recording} recording
 * @param {Scene} scene
 * @param {boolean} isPlaying
 */
export function showCommentary(replay, recording, { caption, counts }, isPlaying) {
  const hasEnded = caption.tone === "solved" || caption.tone === "exhausted";
  document.body.dataset.tone = caption.tone;
  // A screen reader could not keep up with the playing search.
  find("reason", HTMLElement).setAttribute("aria-live", isPlaying ? "off" : "polite");
  find("badge", SVGElement).innerHTML = new Map(replay.badges).get(caption.tone) ?? "";
  find("sentence", HTMLElement).textContent = caption.sentence;
  find("answer", HTMLElement).textContent = hasEnded ? recording.answer : "";
  for (const [index, id] of ["tries", "placements", "backtracks"].entries()) {
    find(id, HTMLElement).textContent = counts ? grouped(counts[index]) : "unfinished";
  }
  const lines = recording.code.map((line, index) =>
    make("li", index === caption.line ? { "aria-current": "step" } : {}, line),
  );
  find("code", HTMLElement).replaceChildren(...lines);
}
