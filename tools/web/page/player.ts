// Starting the runtime, and starting it again for a dropped file or after its end.

import { hideNotice, showNotice } from "./elements.ts";
import { restartEvents } from "./events.ts";
import { Graphics } from "./graphics.ts";
import { Host } from "./host.ts";
import type { Runtime } from "./runtime.ts";
import type { Storage } from "./storage.ts";
import { TouchControls } from "./touch.ts";

const ARCHIVE = "/game.zip";

export interface DroppedFile {
  name: string;
  bytes: Uint8Array;
}

/** What to add to the packed game. */
export interface Extras {
  /** A zip, which stays in the data folder. */
  mod?: DroppedFile;
  replay?: DroppedFile;
}

export class Player {
  private readonly graphics = new Graphics();
  private readonly touch = new TouchControls();
  private readonly code: Uint8Array;
  private readonly archive: Uint8Array;
  private readonly storage: Storage;
  private running?: { runtime: Runtime; host: Host };

  constructor(code: Uint8Array, archive: Uint8Array, storage: Storage) {
    this.code = code;
    this.archive = archive;
    this.storage = storage;
    // A page that is closed or reloaded is hidden first, and a phone may end any hidden page.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.running) {
        const { runtime, host } = this.running;
        this.storage.keepAtOnce(runtime, host.onHidden);
      }
    });
  }

  /** Ends what is running, and starts afresh. */
  async start(extras: Extras = {}): Promise<void> {
    await this.stop();
    hideNotice();
    const host = new Host(this.graphics, this.touch);
    const errors: string[] = [];
    let isStarting = true;
    const runtime = await createRuntime({
      host,
      wasmBinary: this.code,
      noInitialRun: true,
      print: (line) => console.log(line),
      printErr: (line) => {
        console.warn(line);
        if (isStarting) {
          errors.push(line);
        }
      },
    });
    host.readFile = (path) => runtime.FS.readFile(path);
    host.onClosed = () => {
      this.running = undefined;
      this.offerToPlay("The game has ended.");
    };
    await this.storage.attach(runtime);
    restartEvents();
    const status = runtime.callMain([JSON.stringify(this.prepareTask(runtime, extras))]);
    isStarting = false;
    if (status === 0) {
      this.running = { runtime, host };
    } else {
      this.offerToPlay(errors.join("\n"));
    }
  }

  private offerToPlay(message: string): void {
    showNotice(message, { Play: () => this.start() });
  }

  /** Writes the task's files, and returns it as `tools/web/main.rs` reads it. */
  private prepareTask({ FS }: Runtime, { mod, replay }: Extras): object {
    const data = this.storage.folder;
    FS.writeFile(ARCHIVE, this.archive);
    if (mod) {
      FS.mkdirTree(`${data}/mods`);
      FS.writeFile(`${data}/mods/${mod.name}`, mod.bytes);
    }
    if (replay) {
      FS.writeFile(`/tmp/${replay.name}`, replay.bytes);
    }
    const mods = mod ? [mod.name.replace(/\.zip$/, "")] : [];
    return { Play: { archive: ARCHIVE, data, mods, replay: replay && `/tmp/${replay.name}` } };
  }

  private async stop(): Promise<void> {
    if (!this.running) {
      return;
    }
    const { runtime, host } = this.running;
    this.running = undefined;
    host.isClosing = true;
    await new Promise<void>((resolve) => {
      host.onClosed = resolve;
    });
    await this.storage.flush(runtime);
  }
}
