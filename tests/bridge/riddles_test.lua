local camera = require("bridge.ui.camera")
local money = require("bridge.money")
local notes = require("bridge.notes")
local runs = require("runs")

---Whether a way agrees with a note as the player reads it.
local function agrees(way, text)
    local letters = table.concat(way):gsub("0", "L"):gsub("1", "R")
    local numbers = {}
    for number in text:gmatch("%d+") do
        table.insert(numbers, tonumber(number))
    end
    local first, second = numbers[1], numbers[2]
    local function lefts(from, to)
        return select(2, letters:sub(from, to):gsub("L", ""))
    end
    if text:find("^Row") then
        return (lefts(first, first) == 1) == (text:find("left") ~= nil)
    elseif text:find(" and ") then
        return (way[first] == way[second]) == (text:find("same") ~= nil)
    elseif text:find(" to ") then
        return lefts(first, second) == (numbers[3] or text:find("left") and 3 or 0)
    elseif text:find("^In all") then
        return lefts(1, #way) == first and #way - first == second
    end
    local turns = select(2, letters:gsub("LR", "")) + select(2, letters:gsub("RL", ""))
    return turns == (first or text:find("never") and 0 or text:find("once") and 1 or 2)
end

local function click_pane(level, side)
    local scale, y = camera.from_above(level + 1)
    sim.click(160 + camera.lane(side) * scale, y)
end

describe("the builder's notes", function()
    for number, bridge in ipairs(content.modes.riddles.bridges) do
        it(("of bridge %d, as they are worded, fit one way, and none can be spared"):format(number), function()
            for _ = 1, 3 do
                local panes = require("bridge.glass").random_way(bridge.rows)
                local written = notes.write(panes, bridge.riddle.forms)
                local ways = notes.solve({}, bridge.rows)
                for index, note in ipairs(written) do
                    ways = require("lib.lists").filter(ways, function(way)
                        return agrees(way, notes.text(note))
                    end)
                    local others = table.clone(written)
                    table.remove(others, index)
                    assert.is_true(#notes.solve(others, bridge.rows) > 1)
                end
                assert.same({ panes }, ways)
            end
        end)
    end

    it("are refused for a bridge too long to try every way", function()
        assert.matches("12 rows at most", select(2, pcall(notes.solve, {}, 13)))
    end)
end)

describe("the mode Riddles", function()
    before_each(function()
        sim.enforce("invariants_test.lua")
        runs.start("riddles")
    end)

    it("shows every note", function()
        for _, note in ipairs(state.riddle.notes) do
            assert.is_true(sim.shows(notes.text(note)))
        end
        assert.equal(4, #state.riddle.notes)
    end)

    it("lets the prize sink to half in 40 seconds, and no further", function()
        assert.equal(160, money.prize())
        sim.tick(20 * 60)
        assert.equal(120, money.prize())
        sim.tick(30 * 60)
        assert.equal(80, money.prize())
    end)

    it("marks a far pane by keys, and jumps again once the pencil is back", function()
        sim.tap("up")
        sim.tap("right")
        assert.same({ { [1] = 1 }, "Play" }, { state.riddle.marks, state.phase })
        sim.tap("down")
        sim.tap("left")
        assert.equal("Played", state.phase)
    end)

    it("marks a far pane by a click, rubs it out by another, and jumps to a near one", function()
        click_pane(3, 0)
        assert.same({ [3] = 0 }, state.riddle.marks)
        click_pane(3, 0)
        assert.same({}, state.riddle.marks)
        click_pane(0, 1)
        assert.equal(1, state.choice.side)
    end)

    it("is won by a bot that reads the notes, without a fall", function()
        sim.seat("bot")
        sim.tick_until(world.outcome, 6000)
        assert.same({ "win", 8, 2 }, { world.outcome(), state.run.crossed, state.lives })
    end)
end)
