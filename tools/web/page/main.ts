// The page of a packed game.

import { download, hideLoadingBar, type Link } from "./download.ts";
import { canvas, element, showNotice, tell } from "./elements.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { Player } from "./player.ts";
import { listenToPointer } from "./pointer.ts";
import { Storage } from "./storage.ts";

/** What `engine/dev/packing/web.rs` has put into the page. */
interface Settings {
  name: string;
  title: string;
  icon: string | null;
  takesMods: boolean;
  isWide: boolean;
  runtime: Link;
  game: Link;
}

function showFailure(cause: unknown): void {
  hideLoadingBar();
  const message = cause instanceof Error ? cause.message : String(cause);
  showNotice(message, { "Load the page again": () => location.reload() });
}

async function takeFile(player: Player, settings: Settings, file: File): Promise<void> {
  const dropped = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  if (file.name.endsWith(".gwreplay")) {
    await player.start({ replay: dropped });
  } else if (!file.name.endsWith(".zip")) {
    tell(`${file.name} is neither a mod's .zip nor a .gwreplay.`);
  } else if (settings.takesMods) {
    await player.start({ mod: dropped });
  } else {
    tell(`${settings.title} takes no mods.`);
  }
}

function listenToDrops(player: Player, settings: Settings): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 1) {
      tell("Drop one file at a time.");
    } else if (files.length === 1) {
      takeFile(player, settings, files[0]);
    }
  });
}

async function main(): Promise<void> {
  const settings: Settings = JSON.parse(element("settings", HTMLScriptElement).text);
  document.title = settings.title;
  if (settings.icon) {
    document.querySelector("link[rel=icon]")?.setAttribute("href", settings.icon);
  }
  const [code, archive] = await download(settings.runtime, settings.game);
  const player = new Player(code, archive, new Storage(settings.name));
  listenToKeyboard();
  listenToPointer();
  listenToDrops(player, settings);
  // Browsers allow sound only after a press. miniaudio listens for clicks and touches itself.
  addEventListener("keydown", () => window.miniaudio?.unlock());
  canvas.addEventListener("webglcontextlost", () => showFailure("The graphics were lost."));
  await player.start();
  hideLoadingBar();
  element("turn", HTMLParagraphElement).hidden = !settings.isWide;
}

addEventListener("error", (event) => showFailure(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => showFailure(event.reason));
main();
