import { events, setButton } from "./events.ts";

/** The buttons of the standard gamepad, in order. Pressing a stick in does nothing. */
const BUTTONS = "A B X Y L R L R Select Start - - Up Down Left Right".split(" ");
/** A stick presses a direction once it leans further than this. */
const PRESS_LEAN = 0.55;
/** A stick lets a direction go once it leans less than this. */
const RELEASE_LEAN = 0.4;

function heldButtons(gamepad: Gamepad, before: Set<string>): Set<string> {
  const held = new Set<string>();
  for (const [index, name] of BUTTONS.entries()) {
    if (name !== "-" && gamepad.buttons[index]?.pressed) {
      held.add(`Pad${name}`);
    }
  }
  const [x = 0, y = 0] = gamepad.axes;
  const leans = { PadLeft: -x, PadRight: x, PadUp: -y, PadDown: y };
  for (const [name, lean] of Object.entries(leans)) {
    if (lean > (before.has(name) ? RELEASE_LEAN : PRESS_LEAN)) {
      held.add(name);
    }
  }
  return held;
}

/** A frame that may not use gamepads has none. */
function connectedGamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    return [];
  }
}

/** Browsers report a gamepad's state and no events, so this compares each frame with the last. */
export class Gamepads {
  private held = new Map<number, Set<string>>();

  poll(): void {
    const now = new Map<number, Set<string>>();
    for (const gamepad of connectedGamepads()) {
      const pad = gamepad.index;
      if (!this.held.has(pad)) {
        events.push({ PadJoined: pad });
      }
      const before = this.held.get(pad) ?? new Set();
      const held = heldButtons(gamepad, before);
      for (const name of new Set([...before, ...held])) {
        if (before.has(name) !== held.has(name)) {
          setButton({ name, pad }, held.has(name));
        }
      }
      now.set(pad, held);
    }
    for (const pad of this.held.keys()) {
      if (!now.has(pad)) {
        events.push({ PadLeft: pad });
      }
    }
    this.held = now;
  }
}
