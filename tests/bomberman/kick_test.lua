local directions = require("lib.directions")
local helpers = require("helpers")

local function kicker(text)
    local bomber, other = helpers.board(text)
    helpers.give(bomber, "kick")
    return world.first("bomb"), bomber, other
end

describe("kicking", function()
    it("slides a bomb at 1/8 cell a tick", function()
        local bomb = kicker("@o......")
        sim.tap("right")
        local start = helpers.position(bomb)[1]
        sim.tick(16)
        assert.equal(start + 2, helpers.position(bomb)[1])
    end)

    it("does not happen without the power-up", function()
        helpers.board("@o...")
        helpers.walk("right", 30)
        assert.board("@o...")
    end)

    for _, direction in ipairs(directions.four) do
        it("sends the bomb " .. direction .. " when the bomber walks " .. direction, function()
            kicker(".....\n.....\n..@..\n.....\n.....")
            local bomb = world.spawn("bomb", directions.ahead(2, 2, direction))
            sim.tap(direction)
            sim.tick(20)
            assert.same({ directions.ahead(2, 2, direction, 2) }, helpers.position(bomb))
        end)
    end

    for name, blocker in pairs({ ["a hard block"] = "#", ["a soft block"] = "+", ["another bomb"] = "o" }) do
        it("slides the bomb until " .. name .. " stops it", function()
            kicker("@o..." .. blocker .. ".")
            sim.tap("right")
            sim.tick(50)
            assert.board("@...o" .. blocker .. ".")
        end)
    end

    it("leaves a bomb that is blocked between two cells in the middle of its own", function()
        local bomb = kicker("@o...")
        sim.tap("right")
        sim.tick()
        world.spawn("hard_block", 2, 0)
        sim.tick(10)
        assert.same({ 1, 0 }, helpers.position(bomb))
    end)

    it("lets the fuse run on", function()
        local bomb = kicker("@o" .. ("."):rep(20))
        local due = world.tick() + bomb:ticks_left("fuse_ended")
        sim.tap("right")
        sim.tick(100)
        local blast = sim.events("blast_started")[1]
        assert.same({ due, 12 }, { blast.tick, blast.x })
    end)

    it("hurts a bomber whom the bomb hits, once, and the kicker gets the credit", function()
        local bomb, bomber, other = kicker("@o..@")
        other.health = 2
        sim.tap("right")
        sim.tick(40)
        assert.same({ 1, 3, true }, { other.health, bomb.x, bomb.alive })
        assert.equal(bomber, sim.events("hurt")[1].second)
    end)

    it("hurts a monster that the bomb runs into, and sets the bomb off", function()
        local bomb = kicker("@o......")
        local monster = helpers.monster(6, 0)
        sim.tap("right")
        sim.tick(40)
        assert.same({ false, false }, { monster.alive, bomb.alive })
        assert.equal(sim.events("destroyed")[1].tick, sim.events("blast_started")[1].tick)
    end)

    it("does not hurt a kicker who follows his bomb", function()
        local _, bomber = kicker("@o....#")
        helpers.walk("right", 60)
        assert.board("....@o#")
        assert.is_true(bomber.alive)
    end)
end)
