// The buttons beside the game on a touch screen.

import { element } from "./elements.ts";
import { setButton, setTouching } from "./events.ts";
import { openPhoneKeyboard } from "./keyboard.ts";

export interface TouchButton {
  action: string;
  label: string;
  key: string;
}

const DIRECTIONS = ["up", "down", "left", "right"];

/** Only a finger brings the buttons up, since a laptop with a touch screen has keys. */
let isTouchScreen = matchMedia("(pointer: coarse)").matches;
setTouching(isTouchScreen);
addEventListener("pointerup", (event) => {
  isTouchScreen ||= event.pointerType === "touch";
  setTouching(event.pointerType === "touch");
});

function newButton(label: string, name: string): HTMLButtonElement {
  const button = document.createElement("button");
  button.textContent = label;
  button.ariaLabel = name;
  button.tabIndex = -1;
  return button;
}

export class TouchControls {
  private shown = "[]";
  /** For each button that is held, what lets it go. */
  private readonly releases = new Set<() => void>();

  show(wanted: TouchButton[]): void {
    const buttons = isTouchScreen ? wanted : [];
    if (JSON.stringify(buttons) === this.shown) {
      return;
    }
    this.shown = JSON.stringify(buttons);
    for (const release of this.releases) {
      release();
    }
    const pad = element("pad", HTMLDivElement);
    const actions = element("actions", HTMLDivElement);
    pad.replaceChildren();
    actions.replaceChildren();
    for (const { action, label, key } of buttons) {
      const isArrow = DIRECTIONS.includes(action);
      const button = this.keyButton(label, action, key);
      if (isArrow) {
        button.style.gridArea = action;
      }
      (isArrow ? pad : actions).append(button);
    }
    if (buttons.length > 0) {
      const keyboard = newButton("abc", "keyboard");
      keyboard.onclick = openPhoneKeyboard;
      actions.append(keyboard, this.keyButton("≡", "window menu", "PadStart"));
    }
  }

  /** It holds a key for as long as a finger is on it. The finger may slide on from another. */
  private keyButton(label: string, name: string, key: string): HTMLButtonElement {
    const button = newButton(label, name);
    const release = () => {
      if (this.releases.delete(release)) {
        button.classList.remove("held");
        setButton({ name: key }, false);
      }
    };
    const press = (event: PointerEvent) => {
      if (event.buttons !== 0 && !this.releases.has(release)) {
        this.releases.add(release);
        button.classList.add("held");
        setButton({ name: key }, true);
      }
    };
    button.onpointerdown = (event) => {
      event.preventDefault();
      button.releasePointerCapture(event.pointerId);
      press(event);
    };
    button.onpointerenter = press;
    button.onpointerup = release;
    button.onpointerleave = release;
    return button;
  }
}
