local foresight = require("stealth.foresight")
local helpers = require("helpers")
local levels = require("stealth.levels")
local moves = require("stealth.moves")
local notation = require("stealth.notation")
local survey = require("stealth.survey")

local function seen_now()
    local seen = {}
    for _, guard in ipairs(world.all("guard")) do
        for _, cell in ipairs(guard.view) do
            seen[survey.number(cell)] = true
        end
    end
    return seen
end

describe("the next turn's sight", function()
    for _, number in ipairs({ 6, 12 }) do
        it("comes true in every turn of level " .. number, function()
            helpers.enter(number)
            local steps = notation.read(levels.get(number).solution)
            -- The guards do not answer the winning move.
            table.remove(steps)
            for _, step in ipairs(steps) do
                local outlook = foresight.after(moves.of(state.thief, step.type, step.direction))
                helpers.take(step.type, step.direction)
                assert.same(seen_now(), outlook.seen)
            end
        end)
    end

    it("shows what an aimed stone will do", function()
        helpers.level("T.........G", { stones = 1 })
        assert.same({ x = 10, y = 0, facing = "down" }, foresight.shown().guards[1])
        sim.tap("throw")
        assert.same({ x = 9, y = 0, facing = "left" }, foresight.shown().guards[1])
    end)

    it("takes a sneak to go unnoticed, but warns if the aimed one would not", function()
        helpers.level("T......G", { facing = "left" })
        assert.is_nil(foresight.shown().danger)
        helpers.play("d")
        assert.same({ "seen", 7 }, { foresight.shown().danger, foresight.shown().guards[1].x })
    end)

    it("leaves shut a door that it has tried", function()
        helpers.level("T+..G", { facing = "left" })
        assert.equal("seen", foresight.shown().danger)
        assert.is_false(world.first("door").open)
    end)
end)
