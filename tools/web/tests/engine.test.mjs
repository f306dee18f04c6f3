// The engine gives the same matches as WebAssembly as it does natively.

import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import test from "node:test";
import zlib from "node:zlib";
import { Project, repository } from "./support.mjs";

const require = createRequire(import.meta.url);
const runtimeFolder = path.join(repository, "target/runtimes/web");
const builtFolder = path.join(repository, "target/wasm32-unknown-emscripten/release");
const packedCode = fs.readFileSync(path.join(runtimeFolder, "runtime.bin"));

/** What players get, which is `tools/web/main.rs`. */
const player = {
  create: require(path.join(runtimeFolder, "runtime.js")),
  wasmBinary: zlib.gunzipSync(packedCode),
};
/** `tools/web/suites.rs`. */
const suites = {
  create: require(path.join(builtFolder, "gridwright-web-suites.js")),
  wasmBinary: fs.readFileSync(path.join(builtFolder, "gridwright_web_suites.wasm")),
};

/** Runs a program on its argument, with copies of some files and folders at their own paths. */
async function perform({ create, wasmBinary }, argument, sources) {
  const lines = [];
  const print = (line) => lines.push(line);
  const runtime = await create({ wasmBinary, noInitialRun: true, print, printErr: print });
  for (const file of sources.flatMap(filesAt)) {
    runtime.FS.mkdirTree(path.dirname(file));
    runtime.FS.writeFile(file, fs.readFileSync(file));
  }
  const status = runtime.callMain([argument]);
  // Emscripten passes the status on to this process.
  process.exitCode = 0;
  return { status, output: lines.join("\n") };
}

function filesAt(place) {
  if (fs.statSync(place).isFile()) {
    return [place];
  }
  return fs.readdirSync(place).flatMap((name) => filesAt(path.join(place, name)));
}

async function assertVerifies(replay) {
  const { status, output } = await perform(player, JSON.stringify({ Verify: replay }), [replay]);
  assert.equal(status, 0, `${replay}: ${output}`);
  return output;
}

test("the runtime is under 3 MB, compressed", () => {
  assert.ok(packedCode.length < 3_000_000, `${packedCode.length} bytes`);
});

test("every golden replay verifies", async () => {
  const stored = path.join(repository, "tests/fixtures/stored");
  const files = ["golden", "golden-0.2"].flatMap((folder) => filesAt(path.join(stored, folder)));
  const replays = files.filter((file) => file.endsWith(".gwreplay"));
  assert.ok(replays.length >= 32);
  for (const replay of replays) {
    await assertVerifies(replay);
  }
});

test("every script suite passes", async () => {
  const folders = ["content", "scripts", "mods", "tests"].map((name) =>
    path.join(repository, name),
  );
  const { status, output } = await perform(suites, repository, folders);
  assert.equal(status, 0, output);
  assert.match(output, /^\d{3,} passed, 0 failed/);
});

test("arithmetic and the standard library give the native results at the edges", async () => {
  const project = new Project({
    "content/t/game.ron": '(title: "T")',
    "scripts/t/main.lua": fs.readFileSync(path.join(import.meta.dirname, "edges.lua")),
  });
  const { hash } = JSON.parse(project.run("run t --ticks 140 --json --record edges.gwreplay"));
  assert.equal(await assertVerifies(project.path("edges.gwreplay")), hash);
});

test("an endless loop is stopped, though there is no thread to watch it", async () => {
  const project = new Project({
    "content/t/game.ron": '(title: "T")',
    "tests/t/loop_test.lua": 'it("loops", function()\nwhile true do pcall(type) end end)',
  });
  const { status, output } = await perform(suites, project.root, [project.root]);
  assert.equal(status, 1);
  assert.match(output, /limit of 1.5 s.*loop_test.lua:2/s);
});
