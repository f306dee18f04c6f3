local army = require("dragon.army")
local helpers = require("helpers")

---@param level string
local function fight(level)
    helpers.place(level)
    army.add("archer", "J13")
    sim.click_text("Fight!")
end

describe("Retreat", function()
    for _, level in ipairs({ "meadow", "mission_pasture" }) do
        it("ignores a double click on Fight! in the " .. level .. ", but takes a later click", function()
            fight(level)
            sim.click_text("Retreat")
            assert.equal("battle", state.screen)
            sim.tick(content.look.double_click_ticks)
            sim.click_text("Retreat")
            assert.equal("placing", state.screen)
        end)
    end

    it("ignores a double click on Cancel", function()
        fight("mission_pasture")
        sim.tick(content.look.double_click_ticks)
        sim.tap("next_tool")
        sim.click_text("Cancel")
        sim.click_text("Retreat")
        assert.equal("battle", state.screen)
    end)

    it("takes its key at once", function()
        fight("mission_pasture")
        sim.tap("back")
        assert.equal("placing", state.screen)
    end)
end)
