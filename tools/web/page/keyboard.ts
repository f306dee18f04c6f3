import { element } from "./elements.ts";
import { type Button, events, type KeyCap, setKeyCaps, setTouching } from "./events.ts";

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

/** A key's place, and what it types. */
type Key = Pick<KeyboardEvent, "code" | "key">;

/** Only Chromium has `keyboard`, and it refuses to answer in a frame. */
type WithKeyboard = Navigator & { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };

function buttonOf(event: Key): Button {
  const name = OUR_NAMES[event.code] ?? event.code.replace(/^(Key|Digit|Arrow)/, "");
  const letter = event.key.toUpperCase();
  const hasOwnLabel = /^[A-Z]$/.test(letter) && letter !== name;
  return hasOwnLabel ? { name, label: letter } : { name };
}

/** Tells the runtime what these keys show. A keyboard for another script shows Latin too. */
function reportLayout(keys: Key[]): void {
  const capOf = (key: Key): KeyCap => ({
    button: buttonOf(key),
    letter: /^[\p{Script=Latin}!-~]$/u.test(key.key) ? key.key : " ",
  });
  const typesLetter = (key: Key) => !key.code.startsWith("Numpad") && [...key.key].length === 1;
  setKeyCaps(keys.filter(typesLetter).map(capOf));
}

/** Where the browser keeps its layout to itself, each key is learned when it is pressed. */
async function readLayout(): Promise<void> {
  const layout = await (navigator as WithKeyboard).keyboard?.getLayoutMap().catch(() => null);
  reportLayout([...(layout ?? [])].map(([code, key]) => ({ code, key })));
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
    setTouching(false);
    if (!isModified && !event.altKey) {
      reportLayout([event]);
    }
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
  addEventListener("focus", readLayout);
  readLayout();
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
