// Fetching the runtime and the game, behind the loading bar.

import { element } from "./elements.ts";

/** A file beside the page, or a `data:` URL within it. */
export interface Link {
  url: string;
  bytes: number;
}

const bar = element("loading", HTMLProgressElement);

async function open(link: Link): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  const response = await fetch(link.url).catch(() => null);
  if (!response?.ok || !response.body) {
    const advice = "A site must be served by a web server; only a single page plays from disk.";
    throw new Error(`Cannot fetch ${link.url.slice(0, 40)}. ${advice}`);
  }
  type Chunk = Uint8Array<ArrayBuffer>;
  const counter = new TransformStream<Chunk, Chunk>({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counter);
}

async function readAll(stream: ReadableStream): Promise<Uint8Array> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Returns the runtime's WebAssembly, and the game's archive. */
export async function download(runtime: Link, game: Link): Promise<[Uint8Array, Uint8Array]> {
  bar.max = runtime.bytes + game.bytes;
  bar.value = 0;
  const [packedCode, archive] = await Promise.all([open(runtime), open(game)]);
  const code = packedCode.pipeThrough(new DecompressionStream("gzip"));
  return Promise.all([readAll(code), readAll(archive)]);
}

export function hideLoadingBar(): void {
  bar.hidden = true;
}
