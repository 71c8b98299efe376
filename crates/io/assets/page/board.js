// Moves the parts of the picture that `src/render/picture` drew.

import { find } from "./dom.js";
/** @import { Pose, Replay, Scene } from "./recording.js" */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  #svg = find("board", SVGSVGElement);
  #sprites = [...this.#svg.querySelectorAll(".sprite")];
  /** For each sprite, the distance after which it wraps around, or 0. */
  #periods = this.#sprites.map((sprite) => Number(sprite.getAttribute("data-period")));
  #strikes = [...this.#svg.querySelectorAll("[data-item]")].map((item) => [...item.children]);
  /** @type {Pose[]} Where the sprites are now, which may be on their way. */
  #poses = [];
  #animation = 0;
  #replay;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
  }

  /**
   * @param {Scene} scene
   * @param {number} milliseconds How long the sprites may take to get there.
   */
  show(scene, milliseconds) {
    for (const [item, strikes] of this.#strikes.entries()) {
      for (const [value, strike] of strikes.entries()) {
        strike.classList.toggle("struck", ((scene.struck[item] >>> value) & 1) === 1);
      }
    }
    // Marks are shapes and numbers; they hold nothing that a user wrote.
    for (const layer of this.#svg.querySelectorAll(".marks")) layer.innerHTML = scene.caption.marks;
    this.#svg.setAttribute("aria-label", this.#describe(scene));
    this.#glide(scene.poses, reducedMotion.matches ? 0 : milliseconds);
  }

  /** @param {Scene} scene */
  #describe({ values }) {
    const words = this.#replay;
    const placed = values.flatMap((value, item) =>
      value === null ? [] : [`${words.item} ${item} at ${words.value} ${value}`],
    );
    return `Placed: ${placed.join(", ") || "nothing"}`;
  }

  /**
   * @param {Pose[]} targets
   * @param {number} milliseconds
   */
  #glide(targets, milliseconds) {
    cancelAnimationFrame(this.#animation);
    const [origins, start] = [[...this.#poses], performance.now()];
    const advance = () => {
      const elapsed = performance.now() - start;
      const remaining = elapsed < milliseconds ? (1 - elapsed / milliseconds) ** 3 : 0;
      for (const [index, target] of targets.entries()) {
        this.#place(index, between(origins[index] ?? target, target, remaining, this.#periods[index]));
      }
      if (remaining > 0) this.#animation = requestAnimationFrame(advance);
    };
    advance();
  }

  /**
   * @param {number} index
   * @param {Pose} pose
   */
  #place(index, pose) {
    if (String(pose) === String(this.#poses[index])) return;
    this.#poses[index] = pose;
    const [x, y, opacity] = pose;
    this.#sprites[index].setAttribute("transform", `translate(${x} ${y})`);
    this.#sprites[index].setAttribute("opacity", String(opacity / 100));
  }
}

/**
 * The pose with the fraction `remaining` of the way still to go. What wraps goes the short way round.
 * @param {Pose} origin
 * @param {Pose} target
 * @param {number} remaining
 * @param {number} period
 * @returns {Pose}
 */
function between([fromX, fromY, fromOpacity], [x, y, opacity], remaining, period) {
  const turns = period && Math.round((fromX - x) / period);
  const nowX = x + (fromX - turns * period - x) * remaining;
  return [
    period ? (nowX + period) % period : nowX,
    y + (fromY - y) * remaining,
    opacity + (fromOpacity - opacity) * remaining,
  ];
}
