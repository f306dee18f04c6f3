// The runtime's `DeviceEvent`, as JSON.

export interface Button {
  name: string;
  pad?: number;
  label?: string;
}

export interface KeyCap {
  button: Button;
  letter: string;
}

export type DeviceEvent =
  | { Down: Button }
  | { Repeat: Button }
  | { Up: Button }
  | { Typed: string }
  | { Move: [number, number] }
  | { Wheel: number }
  | { Layout: KeyCap[] }
  | { Touching: boolean }
  | { PadJoined: number }
  | { PadLeft: number }
  | "FocusLost";

/** The events that wait for the next frame. */
export const events: DeviceEvent[] = [];

export function setButton(button: Button, isDown: boolean): void {
  events.push(isDown ? { Down: button } : { Up: button });
}

let isTouching = false;
const layout = new Map<string, KeyCap>();

export function setTouching(isNowTouching: boolean): void {
  isTouching = isNowTouching;
  events.push({ Touching: isTouching });
}

export function setKeyCaps(caps: KeyCap[]): void {
  for (const cap of caps) {
    layout.set(cap.button.name, cap);
  }
  events.push({ Layout: caps });
}

/** Drops the events that wait, and tells a runtime that starts what is known of the devices. */
export function restartEvents(): void {
  events.splice(0, events.length, { Touching: isTouching }, { Layout: [...layout.values()] });
}
