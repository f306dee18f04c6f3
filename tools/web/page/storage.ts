// Keeping the runtime's data folder in IndexedDB.

import { tell } from "./elements.ts";
import type { Runtime } from "./runtime.ts";

/** The parts of the data folder that a game writes to as its page closes. */
const PROGRESS = ["slots", "profiles", "recovery"];
/** A file that is this new, in milliseconds, may not have reached IndexedDB yet. */
const RECENT = 5000;

/** The bytes of files in base 64, by their paths, or `null` for one that is removed. */
type Changes = Record<string, string | null>;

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

/** Lists the files at or below a path that have been written since a time. */
function filesSince(runtime: Runtime, path: string, time: number): string[] {
  const { FS } = runtime;
  if (!FS.analyzePath(path).exists) {
    return [];
  }
  const { mode, mtime } = FS.stat(path);
  if (!FS.isDir(mode)) {
    return mtime.getTime() >= time ? [path] : [];
  }
  const names = FS.readdir(path).filter((name) => !name.startsWith("."));
  return names.flatMap((name) => filesSince(runtime, `${path}/${name}`, time));
}

function toText(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function toBytes(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

export class Storage {
  readonly folder: string;
  private readonly mayWrite: Promise<boolean>;
  private isStoring = false;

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
      return;
    }
    this.isStoring = true;
    // A browser may refuse localStorage, and still allow IndexedDB.
    await this.takeBackCopies(runtime).catch((cause) => console.warn(cause));
  }

  /**
   * Runs `write`, and stores what it has written. A page that closes does not wait for IndexedDB,
   * so until that is done, localStorage holds a copy of each recent file.
   */
  keepAtOnce(runtime: Runtime, write: () => void): void {
    const since = Date.now() - RECENT;
    const before = this.progressSince(runtime, 0);
    write();
    if (!this.isStoring) {
      return;
    }
    const changes: Changes = {};
    for (const path of before.filter((path) => !runtime.FS.analyzePath(path).exists)) {
      changes[path] = null;
    }
    for (const path of this.progressSince(runtime, since)) {
      changes[path] = toText(runtime.FS.readFile(path));
    }
    const text = JSON.stringify(changes);
    try {
      localStorage.setItem(this.folder, text);
    } catch (cause) {
      console.warn(`the newest saves may be lost if the page closes now: ${cause}`);
    }
    this.dropCopiesOnceStored(runtime, text);
  }

  private progressSince(runtime: Runtime, time: number): string[] {
    return PROGRESS.flatMap((part) => filesSince(runtime, `${this.folder}/${part}`, time));
  }

  private async takeBackCopies(runtime: Runtime): Promise<void> {
    const text = localStorage.getItem(this.folder);
    if (text === null) {
      return;
    }
    const changes: Changes = JSON.parse(text);
    for (const [path, copy] of Object.entries(changes)) {
      if (copy !== null) {
        runtime.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        runtime.FS.writeFile(path, toBytes(copy));
      } else if (runtime.FS.analyzePath(path).exists) {
        runtime.FS.unlink(path);
      }
    }
    await this.dropCopiesOnceStored(runtime, text);
  }

  private async dropCopiesOnceStored(runtime: Runtime, text: string): Promise<void> {
    try {
      await sync(runtime, false);
      // The page may have been hidden again meanwhile, and have made newer copies.
      if (localStorage.getItem(this.folder) === text) {
        localStorage.removeItem(this.folder);
      }
    } catch {
      tell("The newest saves could not be stored.");
    }
  }

  /** Waits until all that a runtime has written is stored. */
  async flush(runtime: Runtime): Promise<void> {
    if (await this.mayWrite) {
      await sync(runtime, false).catch(() => tell("The newest saves could not be stored."));
    }
  }
}
