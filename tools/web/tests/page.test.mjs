// A packed game in a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, Project, Tab } from "./support.mjs";

const GAME = `(
  gridwright: "0.2", title: "Tally </script>", screen: (64, 48), icon: "dot",
  actions: { "right": ["Right"], "add": ["Space", "PadA"], "fail": ["X"], "menu": ["Escape"] },
  players_may: (quick_save: false),
)`;

const SCRIPT = `
on("start", function() print("best " .. (profile.get("best") or 0)) end)
on("tick", function()
    if input.pressed("add") then
        profile.set("best", (profile.get("best") or 0) + 1)
        audio.play("beep")
        print("scored " .. profile.get("best"))
    end
    for _, action in ipairs({ "right", "menu" }) do
        if input.pressed(action) then print("pressed " .. action) end
    end
    local pointer = input.pointer()
    if pointer and pointer.pressed then print("clicked " .. pointer.x // 8 .. " " .. pointer.y // 8) end
    if input.text() ~= "" then print("typed " .. input.text()) end
    if input.text() == "w" then world.finish("win") end
    assert(not input.pressed("fail"), "it broke")
end)`;

const project = new Project({
  "content/t/game.ron": GAME,
  "content/t/palette.ron": `{ 'r': "#ff0000" }`,
  "content/t/sprites.ron": `{ "dot": (frames: [["r"]]) }`,
  "content/t/sounds.ron": `{ "beep": (hertz: 440, seconds: 3) }`,
  "scripts/t/main.lua": SCRIPT,
  "mods/loud/mod.ron": "Mod()",
  "mods/loud/scripts/main.lua": `on("start", function() print("the mod is on") end)`,
});
project.run("pack t --target web");
const pageUrl = pathToFileURL(project.path("t.html")).href;
const browser = await launchBrowser();
test.after(() => browser.close());

async function newContext(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 320, height: 240 }, ...options });
  test.after(() => context.close());
  return context;
}

async function openGame(context) {
  const tab = await Tab.open(context, pageUrl);
  await tab.sees("best 0");
  return tab;
}

test("one file plays from disk by keys and mouse, and keeps its score over a reload", async (t) => {
  const tab = await openGame(await newContext(t));
  assert.equal(await tab.page.title(), "Tally </script>");
  assert.match(await tab.page.getAttribute("link[rel=icon]", "href"), /^data:image\/png/);
  assert.equal(await tab.page.locator(".controls button").count(), 0);
  await tab.page.keyboard.press("Space");
  await tab.sees("scored 1");
  await tab.page.keyboard.press("Escape");
  await tab.sees("pressed menu");
  await tab.page.keyboard.press("F5");
  await tab.page.keyboard.press("/");
  await tab.sees("typed /");
  assert.deepEqual(
    tab.history.filter((line) => line.includes("saved at tick")),
    [],
  );
  await tab.page.mouse.click(180, 140);
  assert.match(await tab.sees("clicked"), /clicked 4 3/);

  await tab.page.waitForTimeout(1000);
  await tab.page.reload();
  await tab.page.locator("#loading").waitFor({ state: "hidden" });
  await tab.frames(10);
  // The match was cut short, so the window offers to go on with it.
  await tab.page.keyboard.press("Enter");
  await tab.frames(10);
  await tab.page.keyboard.press("Space");
  await tab.sees("scored 2");
});

test("a match that is over is not offered to the next visit", async (t) => {
  const tab = await openGame(await newContext(t));
  await tab.page.keyboard.press("w");
  await tab.sees("typed w");
  await tab.page.waitForTimeout(1000);
  await tab.page.reload();
  await tab.sees("best 0");
});

test("sound starts with the first press", async (t) => {
  const context = await newContext(t);
  const tab = await openGame(context);
  await tab.page.keyboard.press("Space");
  await tab.page.waitForFunction(() => {
    const { webaudio, scriptNode } = window.miniaudio.devices[0];
    window.meter ??= scriptNode.connect(webaudio.createAnalyser());
    const samples = new Float32Array(256);
    window.meter.getFloatTimeDomainData(samples);
    return samples.some((level) => Math.abs(level) > 0.01);
  });
});

test("a touch screen gets a button for each action", async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const tab = await openGame(await newContext(t, phone));
  await tab.page.getByLabel("right").tap();
  await tab.sees("pressed right");
  await tab.page.getByLabel("add").tap();
  await tab.sees("scored 1");
  await tab.page.locator("canvas").tap();
  await tab.sees("clicked");
  await tab.page.getByLabel("keyboard").tap();
  await tab.page.keyboard.insertText("é");
  await tab.sees("typed é");
});

test("a gamepad works the actions", async (t) => {
  const tab = await openGame(await newContext(t));
  await tab.page.evaluate(() => {
    window.gamepad = { index: 0, buttons: [], axes: [0, 0] };
    navigator.getGamepads = () => [window.gamepad, null];
  });
  await tab.frames(5);
  await tab.page.evaluate(() => window.gamepad.buttons.push({ pressed: true }));
  await tab.sees("scored 1");
  await tab.page.evaluate(() => window.gamepad.axes.fill(0.9));
  await tab.sees("pressed right");
});

test("a failure offers its replay, which fails in the same way natively", async (t) => {
  const tab = await openGame(await newContext(t));
  await tab.page.keyboard.press("x");
  await tab.sees("it broke");
  const download = tab.page.waitForEvent("download");
  await tab.page.getByText("Download the replay").click();
  await (await download).saveAs(project.path("failure.gwreplay"));
  assert.throws(() => project.run("replay failure.gwreplay --headless"), /it broke/);
});

test("a mod's zip or a replay can be dropped on the page", async (t) => {
  const tab = await openGame(await newContext(t));
  project.run("pack loud");
  await tab.drop(project.path("loud.zip"));
  await tab.sees("the mod is on");

  const other = new Project({
    "content/u/game.ron": '(title: "U")',
    "scripts/u/main.lua": 'on("tick", function() print("tick " .. world.tick()) end)',
    "bad.gwreplay": "no replay",
  });
  other.run("run u --ticks 5 --record u.gwreplay");
  await tab.drop(other.path("u.gwreplay"));
  await tab.sees("tick 5");

  await tab.drop(other.path("bad.gwreplay"));
  await tab.page.getByText("bad.gwreplay").waitFor();
  await tab.page.getByRole("button", { name: "Play" }).click();
  await tab.sees("best 0");
});

test("a second tab says that it keeps nothing", async (t) => {
  const context = await newContext(t);
  const address = await project.serve(t);
  await (await Tab.open(context, `${address}/t.html`)).sees("best 0");
  const second = await Tab.open(context, `${address}/t.html`);
  await second.page.getByText("open in another tab").waitFor();
});

test("the zip is a site that plays in a frame, even a sandboxed one", async (t) => {
  project.run("pack t --target web -o site.zip");
  // A second pack may replace the first.
  project.run("pack t --target web -o site.zip");
  execFileSync("unzip", ["-qo", "site.zip", "-d", "site"], { cwd: project.root });
  const address = await project.serve(t);
  const frames = {
    "site.html": '<iframe src="site/index.html"></iframe>',
    "sandboxed.html": '<iframe src="t.html" sandbox="allow-scripts"></iframe>',
  };
  for (const [name, html] of Object.entries(frames)) {
    fs.writeFileSync(project.path(name), html);
    const tab = await Tab.open(await newContext(t), `${address}/${name}`);
    await tab.sees("best 0");
    await tab.page.mouse.click(280, 150);
    await tab.page.keyboard.press("Space");
    await tab.sees("scored 1");
  }
});
