// Keeping the runtime's data folder in IndexedDB.

import { tell } from "./elements.ts";
import type { Runtime } from "./runtime.ts";

function sync(runtime: Runtime, isReading: boolean): Promise<void> {
  return new Promise((resolve, reject) => {
    runtime.FS.syncfs(isReading, (error) => (error ? reject(error) : resolve()));
  });
}

/**
 * Each tab has its own copy of the folder, and writing one back would erase the other's saves. So
 * only the first tab stores anything. Where there are no locks, every tab counts as the first.
 */
function isFirstTab(folder: string): Promise<boolean> {
  return new Promise((resolve) => {
    const holdForEver = (lock: Lock | null) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    const request = navigator.locks?.request(folder, { ifAvailable: true }, holdForEver);
    (request ?? Promise.reject()).catch(() => resolve(true));
  });
}

export class Storage {
  readonly folder: string;
  private readonly mayWrite: Promise<boolean>;

  /** The name keeps one game's data apart from that of others on the same site. */
  constructor(name: string) {
    this.folder = `/data/${name}`;
    this.mayWrite = isFirstTab(this.folder);
  }

  /** Gives a runtime the folder. If nothing can be stored, it says so and the game plays on. */
  async attach(runtime: Runtime): Promise<void> {
    const mayWrite = await this.mayWrite;
    runtime.FS.mkdirTree(this.folder);
    try {
      // In a sandboxed frame, merely naming it throws.
      window.indexedDB.cmp(0, 0);
      runtime.FS.mount(runtime.IDBFS, { autoPersist: mayWrite }, this.folder);
      await sync(runtime, true);
    } catch {
      tell("This browser stores nothing for this page, so saves and scores will not be kept.");
      return;
    }
    if (!mayWrite) {
      tell("This game is open in another tab, so saves and scores from this one will not be kept.");
    }
  }

  /** Waits until all that a runtime has written is stored. */
  async flush(runtime: Runtime): Promise<void> {
    if (await this.mayWrite) {
      await sync(runtime, false).catch(() => tell("The newest saves could not be stored."));
    }
  }
}
