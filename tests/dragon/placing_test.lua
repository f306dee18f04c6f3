local army = require("dragon.army")
local helpers = require("helpers")

local function type_and(action, text)
    sim.type(text)
    sim.tap(action)
end

local function assert_refused(action, text, message)
    local points, units = state.points, world.all("unit")
    type_and(action, text)
    assert.is_true(sim.shows(message), message)
    assert.equal(points, state.points)
    assert.same(units, world.all("unit"))
end

local function spend_everything()
    for row = 1, 10 do
        army.add("lancer", "A" .. row)
    end
end

describe("the first level", function()
    before_each(helpers.place)

    it("is 20 by 20 cells at 50 ticks a second, with 100 points", function()
        assert.same({ 20, 20, 50, 100 }, { world.width(), world.height(), content.game.ticks_per_second, state.points })
    end)

    it("labels its columns A to T and its rows 1 to 20", function()
        local shown = {}
        for _, text in ipairs(sim.texts()) do
            shown[text.text] = text.x < 340 or shown[text.text]
        end
        for index = 1, 20 do
            assert.is_true(shown[("ABCDEFGHIJKLMNOPQRST"):sub(index, index)])
            assert.is_true(shown[tostring(index)])
        end
    end)

    it("holds only the dragon on J5 to K6 and the princess on K19", function()
        assert.equal(2, world.count("*"))
        assert.equal("J5", helpers.cell(world.first("dragon")))
        assert.equal(world.first("dragon"), world.at(10, 5))
        assert.is_nil(world.at(11, 5))
        assert.is_nil(world.at(10, 6))
        assert.equal("K19", helpers.cell(world.first("princess")))
    end)

    it("forbids columns E to P of rows 1 to 11, and no other cell", function()
        for y = 0, 19 do
            for x = 0, 19 do
                assert.equal(x >= 4 and x <= 15 and y <= 10, army.is_forbidden(x, y))
            end
        end
    end)

    it("offers the four soldiers, and later levels the cleric too", function()
        assert.same({ "archer", "lancer", "mage", "catapult" }, army.roster())
        helpers.place("ruins")
        assert.is_true(sim.shows("Cleric"))
    end)

    it("explains the rules in a panel", function()
        assert.is_true(sim.shows("You steer the princess"))
        assert.is_true(sim.shows("the stronger flies on"))
    end)

    for kind, cost in pairs({ archer = 5, lancer = 10, mage = 15, catapult = 30 }) do
        it(("charges %d for the %s, and gives it all back"):format(cost, kind), function()
            army.add(kind, "K12")
            assert.equal(100 - cost, state.points)
            assert.equal(kind, world.at(10, 11).kind)
            army.remove("K12")
            assert.equal(100, state.points)
            assert.is_nil(world.at(10, 11))
        end)
    end
end)

describe("choosing a cell", function()
    before_each(helpers.place)

    it("works by typing it in either case", function()
        type_and("confirm", "K12")
        type_and("confirm", "t20")
        assert.is_not_nil(world.at(10, 11, "archer"))
        assert.is_not_nil(world.at(19, 19, "archer"))
    end)

    it("lets Backspace mend a typed name without leaving the screen", function()
        sim.type("B19")
        sim.hold("back")
        sim.type("\b")
        sim.release("back")
        type_and("confirm", "4")
        assert.equal("B14", helpers.cell(world.first("archer")))
    end)

    it("takes a typed A as a column, though the key also means left", function()
        sim.hold("left")
        sim.type("a")
        sim.release("left")
        type_and("confirm", "3")
        assert.equal("A3", helpers.cell(world.first("archer")))
    end)

    it("works by the cursor, with the next soldier on a key", function()
        for _, action in ipairs({ "up", "left", "next_tool", "confirm" }) do
            sim.tap(action)
        end
        assert.equal("J16", helpers.cell(world.first("lancer")))
        sim.tap("remove")
        assert.equal(0, world.count("soldier"))
    end)

    it("runs the cursor to the edge while a key is held", function()
        sim.hold("right")
        sim.tick(60)
        sim.tap("confirm")
        assert.equal("T17", helpers.cell(world.first("archer")))
    end)

    it("works by pointer, for removing too", function()
        sim.click_text("Mage")
        sim.click_cell(2, 3)
        assert.equal("C4", helpers.cell(world.first("mage")))
        sim.click_text("Remove a soldier")
        sim.click_cell(2, 3)
        assert.equal(0, world.count("soldier"))
    end)

    it("is undone all at once by Clear", function()
        spend_everything()
        sim.click_text("Clear")
        assert.same({ 0, 100 }, { world.count("soldier"), state.points })
    end)
end)

-- With no points left, each case also breaks the rules that are checked after it.
describe("adding is refused, with nothing changed,", function()
    before_each(function()
        helpers.place()
        spend_everything()
    end)

    it("first for what is not a cell", function()
        for _, text in ipairs({ "12K", "K", "KK1", "K-1", "K1.5", "%1", "Ж1" }) do
            assert_refused("confirm", text, text .. " is not a cell")
        end
    end)

    it("then for a cell off the board", function()
        for _, text in ipairs({ "U1", "K21", "K0", "Z9999" }) do
            assert_refused("confirm", text, text .. " is off the board")
        end
    end)

    it("then for a forbidden cell, even the dragon's own", function()
        assert_refused("confirm", "J5", "J5 is too near the dragon")
    end)

    it("then for an occupied cell", function()
        assert_refused("confirm", "A1", "A1 is taken")
        assert_refused("confirm", "K19", "K19 is taken")
    end)

    it("and last for too few points", function()
        assert_refused("confirm", "B1", "too few points")
    end)
end)

describe("removing is refused, with nothing changed,", function()
    before_each(helpers.place)

    it("first for what is not a cell", function()
        assert_refused("remove", "?", "? is not a cell")
    end)

    it("then for a cell off the board", function()
        assert_refused("remove", "A21", "A21 is off the board")
    end)

    it("then when nothing has been placed, even on the dragon", function()
        assert_refused("remove", "J5", "not placed anyone yet")
    end)

    for _, cell in ipairs({ "J5", "K6", "K19" }) do
        it("then for the dragon or the princess on " .. cell, function()
            army.add("archer", "A1")
            assert_refused("remove", cell, "stay where they are")
        end)
    end

    it("and last when nobody is there", function()
        army.add("archer", "A1")
        assert_refused("remove", "B1", "no soldier on B1")
    end)
end)

describe("starting", function()
    before_each(helpers.place)

    it("is refused with no soldiers", function()
        sim.tap("fight")
        assert.equal("placing", state.screen)
        assert.is_true(sim.shows("at least one soldier"))
    end)

    it("is waited for: nobody steps or fires before it", function()
        army.add("archer", "K12")
        sim.hold("left")
        sim.tick(40)
        assert.equal(0, #sim.events("arrive"))
        sim.click_text("Fight!")
        assert.equal("battle", state.screen)
    end)
end)
