// The buttons, the scrubber, the strategy switch and the keys.

import { find, grouped, make } from "./dom.js";
/** @import { Player } from "./player.js" */
/** @import { Recording, Scene } from "./recording.js" */

export class Controls {
  #scrubber = find("scrubber", HTMLInputElement);
  #speed = find("speed", HTMLSelectElement);
  #help = find("keys", HTMLDialogElement);
  #player;
  #choices;

  /**
   * @param {Player} player
   * @param {Recording[]} recordings
   */
  constructor(player, recordings) {
    this.#player = player;
    this.#choices = recordings.map((recording) => this.#addChoice(recording));
    this.#scrubber.addEventListener("input", () => player.goTo(this.#scrubber.valueAsNumber));
    this.#speed.addEventListener("change", () => this.#shiftSpeed(0));
    this.#shiftSpeed(0);

    /** @type {[button: string | null, keys: string[], action: () => void][]} */
    const commands = [
      ["play", [" "], () => player.togglePlaying()],
      // A presenter's remote sends Page Up and Page Down.
      ["back", ["arrowleft", "pageup"], () => player.goTo(player.index - 1)],
      ["forward", ["arrowright", "pagedown"], () => player.goTo(player.index + 1)],
      ["start", ["home"], () => player.goTo(0)],
      ["end", ["end"], () => player.goTo(player.last)],
      ["backtrack", ["b"], () => player.goToNextBacktrack()],
      ["help", ["?"], () => this.#help.showModal()],
      [null, ["+", "="], () => this.#shiftSpeed(1)],
      [null, ["-"], () => this.#shiftSpeed(-1)],
    ];
    for (const [index, recording] of recordings.entries()) {
      commands.push([null, [String(index + 1)], () => player.load(recording)]);
    }
    for (const [button, , action] of commands) {
      if (button) find(button, HTMLButtonElement).addEventListener("click", action);
    }
    document.addEventListener("keydown", (event) => {
      const command = commands.find(([, keys]) => keys.includes(event.key.toLowerCase()));
      if (!command || this.#help.open || isForBrowser(event)) return;
      event.preventDefault();
      command[2]();
    });
    // A control that was clicked gives the keys back; one reached with Tab keeps its own.
    document.addEventListener("click", ({ detail }) => {
      const control = document.activeElement;
      if (detail > 0 && control instanceof HTMLElement && control !== this.#speed) {
        setTimeout(() => control.blur());
      }
    });
  }

  /** @param {Scene} scene */
  show({ step }) {
    const { recording, index, last, isPlaying } = this.#player;
    const { steps, gap, omission, strategy } = recording;
    const total = steps === null ? "" : ` of ${grouped(steps)}`;
    const position = step === null ? "the answer" : `step ${grouped(step)}${total}`;
    const label = find("position", HTMLElement);
    label.textContent = position;
    // Room for the longest, or the scrubber would shrink under the hand that drags it.
    label.style.minWidth = `${`step ${grouped(steps ?? last)}${total}`.length * 0.9}ch`;
    find("play", HTMLElement).setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    for (const choice of this.#choices) choice.checked = choice.value === strategy;

    this.#scrubber.max = String(last);
    this.#scrubber.value = String(index);
    this.#scrubber.setAttribute("aria-valuetext", position);

    const [note, mark] = [find("omission", HTMLElement), find("gap", HTMLElement)];
    note.hidden = mark.hidden = gap === null;
    note.textContent = omission;
    note.classList.toggle("here", index === gap || index + 1 === gap);
    mark.style.setProperty("--at", String(gap === null ? 0 : (gap - 0.5) / last));
  }

  /** @param {Recording} recording */
  #addChoice(recording) {
    const { strategy, steps } = recording;
    const choice = make("input", { type: "radio", name: "strategy", value: strategy, class: "unseen" });
    choice.addEventListener("change", () => this.#player.load(recording));
    const length = steps === null ? "unfinished" : `${grouped(steps)} step${steps === 1 ? "" : "s"}`;
    find("strategies", HTMLElement).append(make("label", {}, choice, strategy, make("small", {}, length)));
    return choice;
  }

  /** @param {number} notches */
  #shiftSpeed(notches) {
    const speed = this.#speed;
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + notches, speed.length - 1));
    this.#player.stepsPerSecond = Number(speed.value);
  }
}

/**
 * Whether a key is a shortcut of the browser's, or the usual way to work the focused control.
 * @param {KeyboardEvent} event
 */
function isForBrowser({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey) return true;
  if (key === " ") return target instanceof HTMLButtonElement;
  return key.startsWith("Arrow") && target instanceof HTMLInputElement && target.type === "radio";
}
