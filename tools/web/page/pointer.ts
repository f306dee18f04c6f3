// The mouse, and fingers on the game itself.

import { canvas } from "./elements.ts";
import { events, setButton } from "./events.ts";

/** In the order of the bits of `PointerEvent.buttons`. */
const BUTTONS = ["MouseLeft", "MouseRight", "MouseMiddle"];

/** A mouse scrolls at least so many pixels for a notch. A touchpad scrolls a few at a time. */
const NOTCH_PIXELS = 50;
/** After so long, the least scroll is a notch at once. */
const PAUSE_MILLISECONDS = 150;

function listenToWheel(): void {
  let pixels = 0;
  let lastTime = -Infinity;
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (event.deltaY === 0) {
      return;
    }
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const isFirst = event.timeStamp - lastTime > PAUSE_MILLISECONDS;
    lastTime = event.timeStamp;
    pixels += Math.abs(event.deltaY);
    if (isFirst || !isInPixels || pixels >= NOTCH_PIXELS) {
      pixels = 0;
      events.push({ Wheel: -Math.sign(event.deltaY) });
    }
  });
}

export function listenToPointer(): void {
  let heldBits = 0;
  // A second mouse button comes as a move, so each event is read for all of them.
  const follow = (event: PointerEvent) => {
    const scale = canvas.width / canvas.clientWidth;
    events.push({ Move: [event.offsetX * scale, event.offsetY * scale] });
    for (const [place, name] of BUTTONS.entries()) {
      const bit = 1 << place;
      if ((event.buttons & bit) !== (heldBits & bit)) {
        setButton({ name }, (event.buttons & bit) !== 0);
      }
    }
    heldBits = event.buttons;
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus();
    canvas.setPointerCapture(event.pointerId);
  });
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, follow);
  }
  listenToWheel();
  addEventListener("contextmenu", (event) => event.preventDefault());
}
