local helpers = require("helpers")
local steps = require("dragon.steps")

local function choices(soldier)
    local found = steps.choices(soldier)
    table.sort(found)
    return found
end

describe("the pace", function()
    for kind, ticks in pairs({ archer = 6, lancer = 24, mage = 12 }) do
        it(("of the %s is a step every %d ticks"):format(kind, ticks), function()
            helpers.arena()
            helpers.rouse(world.spawn(kind, 10, 10), "quiet")
            sim.tick(4 * ticks)
            assert.same({ ticks, ticks, ticks }, helpers.gaps("arrive"))
        end)
    end

    it("of the catapult is never to step", function()
        helpers.arena()
        local catapult = helpers.rouse(world.spawn("catapult", 10, 10))
        sim.tick(200)
        assert.equal("K11", helpers.cell(catapult))
    end)

    it("of the dragon is a turn every 12 ticks", function()
        helpers.arena()
        override("dragon.steps", "of_dragon", function()
            return "right"
        end)
        helpers.rouse(world.spawn("dragon", 2, 2), "quiet")
        sim.tick(48)
        assert.same({ 12, 12, 12 }, helpers.gaps("arrive"))
    end)
end)

describe("a soldier", function()
    it("steps to any of the eight cells around him, equally often", function()
        helpers.arena()
        local archer, counts = world.spawn("archer", 10, 10), {}
        for _ = 1, 800 do
            local direction = steps.of_soldier(archer)
            counts[direction] = (counts[direction] or 0) + 1
        end
        for _, way in ipairs(helpers.WAYS) do
            assert.near(100, counts[way.name], 35)
        end
    end)

    it("steps only to a free cell on the board", function()
        helpers.arena([[
            Pal
            ~..
        ]])
        assert.same({ "down", "down_right" }, choices(world.first("archer")))
    end)

    it("never steps to within 3 cells of the dragon's body, on any side", function()
        helpers.arena()
        world.spawn("dragon", 9, 9)
        local archer = helpers.rouse(world.spawn("archer", 0, 0), "quiet")
        for _, way in ipairs(helpers.WAYS) do
            archer:place(helpers.beside(way, 4))
            assert.equal(way.dx * way.dy == 0 and 5 or 7, #steps.choices(archer), way.name)
            for _ = 1, 5 do
                sim.tick(6)
                assert.is_false(archer.x >= 6 and archer.x <= 13 and archer.y >= 6 and archer.y <= 13)
            end
        end
    end)

    it("backs away from a dragon that has come close", function()
        helpers.arena([[
            D.....
            ...a..
            ......
        ]])
        assert.same({ "down_right", "right", "up_right" }, choices(world.first("archer")))
    end)

    it("stays when no farther cell is free", function()
        helpers.arena([[
            D...
            ...a
            ....
        ]])
        assert.is_nil(steps.of_soldier(world.first("archer")))
    end)
end)

describe("the dragon", function()
    it("picks an axis, then -1, 0 or +1 along it", function()
        helpers.arena()
        local dragon, counts = world.spawn("dragon", 9, 9), {}
        for _ = 1, 1200 do
            local direction = steps.of_dragon(dragon) or "stay"
            counts[direction] = (counts[direction] or 0) + 1
        end
        assert.near(400, counts.stay, 60)
        for _, direction in ipairs({ "up", "down", "left", "right" }) do
            assert.near(200, counts[direction], 45)
        end
    end)

    it("moves only if its whole body fits", function()
        helpers.arena([[
            D..
            ..c
            .P.
        ]])
        local dragon = helpers.rouse(world.first("dragon"), "quiet")
        sim.tick(300)
        assert.equal("A1", helpers.cell(dragon))
        assert.equal(0, #sim.events("arrive"))
    end)
end)

describe("the princess", function()
    local princess
    before_each(function()
        helpers.arena()
        princess = world.spawn("princess", 10, 10)
    end)

    for direction, cell in pairs({ up = "K7", down = "K15", left = "G11", right = "O11" }) do
        it("walks " .. direction .. " a cell every 5 ticks", function()
            sim.hold(direction)
            sim.tick(20)
            assert.equal(cell, helpers.cell(princess))
        end)
    end

    it("never walks diagonally", function()
        sim.hold("up")
        sim.hold("right")
        sim.tick(20)
        assert.equal(4, math.abs(princess.x - 10) + math.abs(princess.y - 10))
    end)

    it("is not hurried by tapping, and loses no last tap", function()
        sim.tap("left")
        sim.tap("up")
        assert.equal("J11", helpers.cell(princess))
        sim.tick(20)
        assert.equal("J10", helpers.cell(princess))
    end)

    it("is stopped by a soldier", function()
        world.spawn("catapult", 12, 10)
        sim.hold("right")
        sim.tick(20)
        assert.equal("L11", helpers.cell(princess))
    end)

    it("walks round a rock to a clicked cell", function()
        world.spawn("rock", 11, 10)
        sim.click_cell(12, 10)
        sim.tick(30)
        assert.equal("M11", helpers.cell(princess))
    end)
end)
