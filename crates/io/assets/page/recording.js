// What `src/render/page/recording.rs` recorded, and how to read one moment out of it.

/**
 * @typedef {"start" | "place" | "reject" | "undo" | "solved" | "exhausted"} Tone
 * @typedef {[tries: number, placements: number, backtracks: number]} Counts
 * @typedef {[x: number, y: number, opacityPercent: number]} Pose
 * @typedef {[depth: number, item: number, value: number, step: number, fate: Tone,
 *   triesBelow: number]} TreeNode
 * @typedef {{tone: Tone, sentence: string, line: number, marks: string}} Caption
 */

/**
 * @template T
 * @typedef {[index: number, entry: T][]} Changes
 */

/**
 * @typedef {[counts: Counts | null, caption: number, values: Changes<number | null>,
 *   struck: Changes<number>, poses: Changes<Pose>, tree: [staying: number, added: TreeNode[]]]} Moment
 */

/**
 * @typedef {object} Recording
 * @property {string} strategy
 * @property {string[]} code
 * @property {number | null} steps The length of the whole search, if that is known.
 * @property {string} answer
 * @property {string | null} omission What is left out, in words.
 * @property {number | null} gap The index of the first moment after what is left out.
 * @property {Caption[]} captions
 * @property {Moment[]} moments Each is a change to the one before.
 */

/**
 * @typedef {object} Replay
 * @property {number} n
 * @property {string} item "queen" or "bar".
 * @property {string} value "rank" or "rotation".
 * @property {string} first The strategy to open on.
 * @property {[Tone, string][]} badges
 * @property {Recording[]} recordings
 */

/**
 * @typedef {object} Scene Everything shown at one moment.
 * @property {number | null} step Unknown, like the counts, for the fast solver's answer.
 * @property {Counts | null} counts
 * @property {Caption} caption
 * @property {(number | null)[]} values
 * @property {number[]} struck For each item, a set of bits.
 * @property {Pose[]} poses
 * @property {TreeNode[]} tree
 */

/**
 * Adds up the changes as far as moment `index`. A few thousand take less than a frame.
 * @param {Recording} recording
 * @param {number} index
 * @returns {Scene}
 */
export function sceneAt({ moments, captions }, index) {
  const [counts, caption] = moments[index];
  const step = stepOf(moments[index]);
  /** @type {Scene} */
  const scene = { step, counts, caption: captions[caption], values: [], struck: [], poses: [], tree: [] };
  for (const [, , values, struck, poses, [staying, added]] of moments.slice(0, index + 1)) {
    for (const [item, value] of values) scene.values[item] = value;
    for (const [item, bits] of struck) scene.struck[item] = bits;
    for (const [sprite, pose] of poses) scene.poses[sprite] = pose;
    scene.tree.length = staying;
    scene.tree.push(...added);
  }
  return scene;
}

/**
 * The index of the moment that shows `step`, or null if it is left out.
 * @param {Recording} recording
 * @param {number} step
 */
export function indexOfStep({ moments, gap, steps }, step) {
  if (gap === null || step < gap) return step;
  const index = moments.length - 1 - ((steps ?? Infinity) - step);
  return index >= gap ? index : null;
}

/** @param {Moment} moment */
function stepOf([counts]) {
  return counts && counts[0] + counts[2];
}
