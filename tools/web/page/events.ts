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
