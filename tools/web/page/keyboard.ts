import { element } from "./elements.ts";
import { type Button, events } from "./events.ts";

const CONSOLE_KEY = "GraveAccent";
const BACKSPACE = "\b";

/** The browser's names for the places of keys, where `game.ron` has others. */
const OUR_NAMES: Record<string, string> = {
  Backquote: CONSOLE_KEY,
  Quote: "Apostrophe",
  BracketLeft: "LeftBracket",
  BracketRight: "RightBracket",
  ShiftLeft: "LeftShift",
  ShiftRight: "RightShift",
  ControlLeft: "LeftControl",
  ControlRight: "RightControl",
  AltLeft: "LeftAlt",
  AltRight: "RightAlt",
};

/** It brings up a phone's keyboard, which reports text and no keys. */
const typing = element("typing", HTMLInputElement);

function buttonOf(event: KeyboardEvent): Button {
  const name = OUR_NAMES[event.code] ?? event.code.replace(/^(Key|Digit|Arrow)/, "");
  const letter = event.key.toUpperCase();
  const hasOwnLabel = /^[A-Z]$/.test(letter) && letter !== name;
  return hasOwnLabel ? { name, label: letter } : { name };
}

/** Control and Command make shortcuts, but AltGr, which types, comes as Control with Alt. */
function isShortcut(event: KeyboardEvent): boolean {
  return event.metaKey || (event.ctrlKey && !event.altKey) || event.code === "F12";
}

export function listenToKeyboard(): void {
  // A release must name the key as its press did, whatever Shift has done since.
  const held = new Map<string, Button>();
  addEventListener("keydown", (event) => {
    if (event.code === "" || event.target instanceof HTMLButtonElement) {
      return;
    }
    const button = held.get(event.code) ?? buttonOf(event);
    held.set(event.code, button);
    const isModified = event.shiftKey || event.getModifierState("AltGraph");
    if (button.name !== CONSOLE_KEY || !isModified) {
      events.push(event.repeat ? { Repeat: button } : { Down: button });
    }
    if (isShortcut(event)) {
      return;
    }
    event.preventDefault();
    if (event.key === "Backspace") {
      events.push({ Typed: BACKSPACE });
    } else if ([...event.key].length === 1 && (button.name !== CONSOLE_KEY || isModified)) {
      events.push({ Typed: event.key });
    }
  });
  addEventListener("keyup", (event) => {
    events.push({ Up: held.get(event.code) ?? buttonOf(event) });
    held.delete(event.code);
  });
  addEventListener("blur", () => {
    held.clear();
    events.push("FocusLost");
  });
  listenToPhoneKeyboard();
}

/** The field always holds one space, so that there is something to delete. */
function listenToPhoneKeyboard(): void {
  typing.value = " ";
  typing.addEventListener("input", () => {
    const typed = typing.value === "" ? BACKSPACE : typing.value.slice(1);
    for (const letter of typed) {
      events.push({ Typed: letter });
    }
    typing.value = " ";
  });
}

export function openPhoneKeyboard(): void {
  typing.focus();
}
