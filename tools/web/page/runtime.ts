// What the page uses of Emscripten's module, and of miniaudio, which the runtime plays sound with.

export interface Runtime {
  callMain(args: string[]): number;
  IDBFS: unknown;
  FS: {
    analyzePath(path: string): { exists: boolean };
    isDir(mode: number): boolean;
    readdir(path: string): string[];
    stat(path: string): { mode: number; mtime: Date };
    unlink(path: string): void;
    mkdirTree(path: string): void;
    mount(type: unknown, options: { autoPersist: boolean }, path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, bytes: Uint8Array): void;
    syncfs(isReading: boolean, done: (error: unknown) => void): void;
  };
}

export interface RuntimeOptions {
  /** The runtime calls its methods: see `imports.js`. */
  host: object;
  wasmBinary: Uint8Array;
  noInitialRun: true;
  print(line: string): void;
  printErr(line: string): void;
}

declare global {
  function createRuntime(options: RuntimeOptions): Promise<Runtime>;

  interface Window {
    miniaudio?: {
      unlock(): void;
      devices: ({ webaudio: AudioContext } | null)[];
    };
  }
}
