// Joins the player to the panes. The page is these files in a row, less their one-line imports.

import { Board } from "./board.js";
import { showCommentary } from "./commentary.js";
import { Controls } from "./controls.js";
import { find } from "./dom.js";
import { Player } from "./player.js";
import { sceneAt } from "./recording.js";
import { Tree } from "./tree.js";
/** @import { Replay } from "./recording.js" */

const LONGEST_GLIDE_MILLISECONDS = 380;

/** @type {Replay} */
const replay = JSON.parse(find("replay", HTMLScriptElement).text);
const { recordings } = replay;
const player = new Player(recordings.find(({ strategy }) => strategy === replay.first) ?? recordings[0]);
const board = new Board(replay);
const tree = new Tree(replay, (index) => player.goTo(index));
const controls = new Controls(player, recordings);

player.addEventListener("change", () => {
  const { recording, index, isPlaying, stepsPerSecond } = player;
  const scene = sceneAt(recording, index);
  board.show(scene, Math.min(LONGEST_GLIDE_MILLISECONDS, isPlaying ? 900 / stepsPerSecond : Infinity));
  showCommentary(replay, recording, scene, isPlaying);
  controls.show(scene);
  tree.show(scene, recording);
});
player.goTo(0);
