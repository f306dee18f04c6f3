// A game that saves itself, in a browser.

import test from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, Project, Tab } from "./support.mjs";

const SCRIPT = `
on("start", function()
    state.steps = 0
    print("slots: " .. table.concat(saves.list(), " ") .. ".")
    if #saves.list() > 0 then saves.load("run") end
end)
on("tick", function()
    if input.pressed("add") then
        state.steps = state.steps + 1
        print("step " .. state.steps)
    end
end)
on("closing", function() saves.write("run") end)
on("loaded", function() print("loaded with " .. state.steps) end)`;

const project = new Project({
  "content/t/game.ron": `(gridwright: "0.2", title: "Steps", actions: { "add": ["Space"] })`,
  "scripts/t/main.lua": SCRIPT,
});
project.run("pack t --target web");
const pageUrl = pathToFileURL(project.path("t.html")).href;
const browser = await launchBrowser();
test.after(() => browser.close());

test("a game that saves as its page closes goes on from there in the next", async (t) => {
  const context = await browser.newContext({ viewport: { width: 320, height: 240 } });
  t.after(() => context.close());
  const first = await Tab.open(context, pageUrl);
  await first.sees("slots: .");
  await first.page.keyboard.press("Space");
  await first.sees("step 1");
  const closed = first.page.waitForEvent("close");
  await first.page.close({ runBeforeUnload: true });
  await closed;

  const second = await Tab.open(context, pageUrl);
  await second.sees("slots: run.");
  await second.sees("loaded with 1");
});
