// The page as the runtime sees it. `engine/shell/platform/web` calls these methods by name.

import { canvas, hideNotice, showNotice } from "./elements.ts";
import { type DeviceEvent, events } from "./events.ts";
import { Gamepads } from "./gamepads.ts";
import type { Graphics, Picture, TexturePatch } from "./graphics.ts";
import type { TouchButton, TouchControls } from "./touch.ts";

/** More pixels than this for each of the page's would cost a phone much, and show nothing more. */
const MOST_PIXEL_RATIO = 2;

interface FrameInput {
  events: DeviceEvent[];
  width: number;
  height: number;
  is_closing: boolean;
}

function saveAs(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
}

export class Host {
  /** Set this to have the runtime put its things away and end. */
  isClosing = false;
  onClosed: () => void = () => {};
  /** The runtime sets this. Call it to have the game save itself at once. */
  onHidden: () => void = () => {};
  readFile: (path: string) => Uint8Array<ArrayBuffer> = () => new Uint8Array();
  private readonly gamepads = new Gamepads();
  private readonly graphics: Graphics;
  private readonly touch: TouchControls;

  constructor(graphics: Graphics, touch: TouchControls) {
    this.graphics = graphics;
    this.touch = touch;
  }

  beginFrame(): FrameInput {
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const width = Math.round(canvas.clientWidth * ratio);
    const height = Math.round(canvas.clientHeight * ratio);
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
    }
    this.gamepads.poll();
    return { events: events.splice(0), width, height, is_closing: this.isClosing };
  }

  removeTextures(): void {
    this.graphics.removeTextures();
  }

  addTexture(side: number): void {
    this.graphics.addTexture(side);
  }

  paintTexture(patch: TexturePatch, pixels: Uint8Array): void {
    this.graphics.paintTexture(patch, pixels);
  }

  draw(picture: Picture, vertices: Uint8Array): void {
    this.graphics.draw(picture, vertices);
  }

  showTouchButtons(buttons: TouchButton[]): void {
    this.touch.show(buttons);
  }

  setFullScreen(isFull: boolean): void {
    const change = isFull ? document.body.requestFullscreen?.() : document.exitFullscreen?.();
    change?.catch((cause) => console.warn(`the full screen was refused: ${cause}`));
  }

  offerReplay(path: string): void {
    const name = path.slice(path.lastIndexOf("/") + 1);
    showNotice("The game has failed. Its author can find out why from the replay.", {
      "Download the replay": () => saveAs(name, this.readFile(path)),
      Close: hideNotice,
    });
  }

  closed(): void {
    this.graphics.removeTextures();
    this.touch.show([]);
    for (const device of window.miniaudio?.devices ?? []) {
      device?.webaudio.close();
    }
    delete window.miniaudio;
    this.onClosed();
  }
}
