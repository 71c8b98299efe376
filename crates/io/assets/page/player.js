// Which moment of which recording is shown, and the clock that moves it on.

/** @import { Recording } from "./recording.js" */

/** Sends a `change` event whenever there is something new to show. */
export class Player extends EventTarget {
  index = 0;
  isPlaying = false;
  stepsPerSecond = 1;
  #clock = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    super();
    this.recording = recording;
  }

  get last() {
    return this.recording.moments.length - 1;
  }

  /**
   * Starts another search from its beginning.
   * @param {Recording} recording
   */
  load(recording) {
    this.recording = recording;
    this.goTo(0);
  }

  /**
   * Pauses at a moment.
   * @param {number} index
   */
  goTo(index) {
    this.#show(Math.max(0, Math.min(index, this.last)), false);
  }

  goToNextBacktrack() {
    const { moments, captions } = this.recording;
    const next = moments.findIndex(
      ([, caption], index) => index > this.index && captions[caption].tone === "undo",
    );
    this.goTo(next < 0 ? this.last : next);
  }

  togglePlaying() {
    if (this.isPlaying) {
      this.goTo(this.index);
      return;
    }
    // The first step comes at once, so that the button is felt to work.
    this.#advance(this.index === this.last ? 0 : this.index + 1, performance.now());
  }

  /**
   * Plays on to moment `index`, but halts before a gap so that nobody misses the leap.
   * @param {number} index
   * @param {number} time When that moment was due.
   */
  #advance(index, time) {
    const { gap } = this.recording;
    const halt = gap !== null && this.index < gap - 1 ? gap - 1 : this.last;
    this.#show(Math.min(index, halt), index < halt);
    const wait = () => {
      const [now, interval] = [performance.now(), 1000 / this.stepsPerSecond];
      const due = Math.floor((now - time) / interval);
      // Time spent in a hidden tab is not made up for.
      if (now - time > interval + 500) this.#advance(this.index + 1, now);
      else if (due > 0) this.#advance(this.index + due, time + due * interval);
      else this.#clock = requestAnimationFrame(wait);
    };
    if (this.isPlaying) this.#clock = requestAnimationFrame(wait);
  }

  /**
   * @param {number} index
   * @param {boolean} isPlaying
   */
  #show(index, isPlaying) {
    cancelAnimationFrame(this.#clock);
    this.index = index;
    this.isPlaying = isPlaying;
    this.dispatchEvent(new Event("change"));
  }
}
