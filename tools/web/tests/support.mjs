// Packing games, and playing them in headless Chromium. All traffic stays on loopback.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";

export const repository = path.resolve(import.meta.dirname, "../../..");
const binary = process.env.GRIDWRIGHT ?? path.join(repository, "target/debug/gridwright");

/** A project in a temporary folder. */
export class Project {
  constructor(files) {
    this.root = fs.mkdtempSync(path.join(os.tmpdir(), "gridwright-web-"));
    process.once("exit", () => fs.rmSync(this.root, { recursive: true }));
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), text);
    }
  }

  path(name) {
    return path.join(this.root, name);
  }

  /** Runs `gridwright`, and returns what it prints. Spaces divide the arguments. */
  run(words) {
    const env = { ...process.env, GRIDWRIGHT_DATA: this.path("data") };
    const options = { cwd: this.root, env, encoding: "utf8", stdio: "pipe" };
    return execFileSync(binary, words.split(" "), options);
  }

  /** Serves the folder until the test ends, and returns its address. */
  async serve(test) {
    const server = http.createServer((request, response) => {
      fs.readFile(this.path(request.url), (error, bytes) => {
        const type = request.url.endsWith(".html") ? "text/html" : "application/octet-stream";
        response.writeHead(error ? 404 : 200, { "content-type": type }).end(bytes);
      });
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    test.after(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}`;
  }
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--autoplay-policy=document-user-activation-required",
    ],
  });
}

/** A page, with all the lines that it has printed, and those not yet waited for. */
export class Tab {
  static async open(context, url) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.lines = [];
    tab.history = [];
    tab.page.on("console", (message) => {
      tab.lines.push(message.text());
      tab.history.push(message.text());
    });
    tab.page.on("pageerror", (error) => tab.lines.push(`page error: ${error.stack}`));
    await tab.page.goto(url);
    return tab;
  }

  /** Waits for a line that has a phrase, and forgets the lines up to it. */
  async sees(phrase) {
    for (let waited = 0; waited < 60_000; waited += 50) {
      const index = this.lines.findIndex((line) => line.includes(phrase));
      if (index >= 0) {
        return this.lines.splice(0, index + 1).at(-1);
      }
      await this.page.waitForTimeout(50);
    }
    throw new Error(`"${phrase}" has not come after:\n${this.lines.join("\n")}`);
  }

  /** Waits for the browser to show some frames, which a software renderer takes long over. */
  async frames(count) {
    for (let frame = 0; frame < count; frame++) {
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  async drop(file) {
    const transfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [path.basename(file), [...fs.readFileSync(file)]],
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer: transfer });
  }
}
