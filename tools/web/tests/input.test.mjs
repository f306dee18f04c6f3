// The wheel, drags, the names of keys and the language in a browser.

import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, Project, Tab } from "./support.mjs";

const SCRIPT = `
local drag = require("lib.drag")
local prompts = require("lib.prompts")
on("start", function() world.reset(4, 3) print("started") end)
on("tick", function() if world.tick() == 5 then print(language.text("hello")) end end)
on("tick", function()
    if input.wheel() ~= 0 then print("wheel " .. input.wheel()) end
    local dropped = drag.dropped()
    if dropped then print("dragged " .. dropped.from.cell_x .. " to " .. dropped.to.cell_x) end
end)
on("draw", function()
    if world.tick() % 10 == 0 then
        print(input.device() .. " " .. input.label("up") .. " " .. input.label("pick_up"))
        local button = prompts.buttons({ { label = "Take", action = "pick_up" } })[1]
        print(prompts.fill("Press {pick_up}") .. " or " .. button.label .. ".")
    end
end)`;

const project = new Project({
  "content/t/game.ron": `(
    gridwright: "0.2", title: "T", screen: (64, 48),
    actions: { "up": ["W"], "left": ["A"], "down": ["S"], "right": ["D"], "pick_up": ["Space"] },
  )`,
  "content/t/languages/en.ron": `{ "hello": "Hello" }`,
  "content/t/languages/de.ron": `{ "hello": "Hallo" }`,
  "scripts/t/main.lua": SCRIPT,
});
project.run("pack t --target web");
const browser = await launchBrowser();
test.after(() => browser.close());

async function openGame(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 320, height: 240 }, ...options });
  test.after(() => context.close());
  const tab = await Tab.open(context, pathToFileURL(project.path("t.html")).href);
  await tab.sees("started");
  return tab;
}

test("the wheel and a drag reach the game", async (t) => {
  const tab = await openGame(t);
  await tab.page.mouse.move(40, 120);
  await tab.page.mouse.wheel(0, -100);
  await tab.sees("wheel 1");
  await tab.page.mouse.wheel(0, 100);
  await tab.sees("wheel -1");
  await tab.page.mouse.down();
  await tab.page.mouse.move(200, 120, { steps: 4 });
  await tab.page.mouse.up();
  await tab.sees("dragged 0 to 2");
});

test("a key is named as the keyboard's layout has it", async (t) => {
  const tab = await openGame(t);
  await tab.sees("keyboard W Space");
  await tab.sees("Press Space or Take (Space).");
  assert.ok(tab.history.some((line) => line.includes("F1: keys")));
  await tab.page.evaluate(() => {
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyW", key: "z" }));
  });
  await tab.sees("keyboard Z Space");
});

test("on a touch screen, an action is named as its button", async (t) => {
  const tab = await openGame(t, { hasTouch: true, isMobile: true });
  await tab.sees("touch ▲ pick up");
  await tab.sees('Press "pick up" or Take.');
  assert.ok(!tab.history.some((line) => line.includes("F1: keys")));
});

test("the game and the names of its keys are in the browser's language", async (t) => {
  const tab = await openGame(t, { locale: "de-AT" });
  await tab.sees("Hallo");
  await tab.sees("keyboard W Leertaste");
});
