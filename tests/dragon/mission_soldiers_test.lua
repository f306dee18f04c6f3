local army = require("dragon.army")
local grid = require("lib.grid")
local helpers = require("helpers")
local lines = require("dragon.tactics.lines")
local missions = require("mission_helpers")
local orders = require("dragon.tactics.orders")

describe("a soldier in a mission", function()
    it("holds his cell, and hits with every shot", function()
        local placed, dragon = missions.calm({ E12 = "archer" })
        sim.tick(190)
        assert.equal("E12", helpers.cell(placed.E12))
        assert.same({ 4, 4 * 15 }, { #sim.events("fired"), dragon.full_life - dragon.life })
    end)

    it("holds his fire out of line, out of range, and as a catapult from too near", function()
        missions.calm({ G12 = "archer", E15 = "archer", F12 = "lancer", E4 = "catapult" })
        sim.tick(60)
        assert.equal(0, #sim.events("fired"))
    end)

    it("fires over a wall only with a catapult", function()
        local placed = missions.calm({ E1 = "catapult", F2 = "mage" }, "mission_cloister")
        sim.tick(30)
        assert.same({ 1, placed.E1 }, { #sim.events("fired"), sim.events("fired")[1].first })
    end)

    it("shoots past his friends and the princess", function()
        local _, dragon = missions.calm({ E13 = "mage", E12 = "cleric" })
        state.princess:place(4, 9)
        sim.tick(40)
        assert.same({ 50, 300 }, { dragon.full_life - dragon.life, state.princess.life })
    end)

    it("is not placed on a perch, a rack or the ballista", function()
        helpers.place("mission_pasture")
        for _, cell in ipairs({ "O8", "C16", "J17" }) do
            assert.equal("station", army.add("archer", cell))
        end
    end)

    it("is shown exactly the perches that he would fire at from each cell", function()
        helpers.place("mission_cloister")
        for _, kind in ipairs({ "archer", "catapult" }) do
            local coverage = lines.coverage(kind)
            for _, cell in ipairs(require("dragon.bot").places()) do
                local count = 0
                for _, perch in ipairs(world.all("perch")) do
                    count = count + (lines.toward(kind, cell.x, cell.y, perch) and 1 or 0)
                end
                assert.equal(count, coverage[grid.key(cell.x, cell.y)] or 0)
            end
        end
    end)
end)

describe("an order", function()
    it("marches a soldier to a cell without firing, and he then holds it", function()
        local soldier = missions.calm({ E13 = "archer" }).E13
        assert.is_nil(orders.give(soldier, "E10"))
        sim.tick(24)
        assert.same({ "E10", 0 }, { helpers.cell(soldier), #sim.events("fired") })
        sim.tick(40)
        assert.same({ "E10", 1 }, { helpers.cell(soldier), #sim.events("fired") })
    end)

    it("is one of three, and comes back after four seconds", function()
        local soldier = missions.calm({ A10 = "archer" }).A10
        for _ = 1, 3 do
            assert.is_nil(orders.give(soldier, "B10"))
        end
        sim.tick(199)
        assert.equal("no_orders", orders.give(soldier, "A10"))
        sim.tick()
        assert.is_nil(orders.give(soldier, "A10"))
    end)

    it("costs nothing when it is refused, and the reason is shown", function()
        local placed = missions.calm({ A10 = "archer", B10 = "catapult" })
        for cell, reason in pairs({ ["?"] = "not_a_cell", Z1 = "off_board", N7 = "station", B10 = "occupied" }) do
            assert.equal(reason, orders.give(placed.A10, cell))
        end
        world.spawn("rock", 2, 0)
        world.spawn("rock", 2, 1)
        world.spawn("rock", 1, 2)
        world.spawn("rock", 2, 2)
        world.spawn("rock", 0, 2)
        assert.equal("no_route", orders.give(placed.A10, "B2"))
        assert.equal("cannot_march", orders.give(placed.B10, "B11"))
        sim.tick()
        assert.is_true(sim.shows("cannot march"))
        assert.equal(3, orders.left())
    end)

    it("is given by two clicks, which do not move the princess", function()
        local soldier = missions.calm({ A10 = "archer" }).A10
        sim.click_cell(0, 9)
        assert.equal(soldier, state.halt.soldier)
        sim.click_cell(2, 9)
        sim.tick(30)
        assert.same({ "C10", "J19" }, { helpers.cell(soldier), helpers.cell(state.princess) })
        sim.click_cell(8, 18)
        sim.tick(10)
        assert.equal("I19", helpers.cell(state.princess))
    end)

    it("is given by keys, first to a soldier in danger", function()
        local placed = missions.start({ A10 = "archer", E12 = "mage" })
        sim.tick(80)
        for _, action in ipairs({ "next_tool", "left", "confirm" }) do
            sim.tap(action)
        end
        sim.tick(20)
        assert.same({ "D12", "J19" }, { helpers.cell(placed.E12), helpers.cell(state.princess) })
    end)
end)

describe("a halt", function()
    it("leaves the battle exactly as it would have gone", function()
        local function play(halted_ticks)
            sim.restart()
            local placed, dragon = missions.start({ E12 = "mage", J7 = "archer" })
            sim.tick(115)
            if halted_ticks then
                sim.tap("fight")
                sim.tick(halted_ticks)
                sim.tap("fight")
            else
                sim.tick()
            end
            sim.tick(100)
            return { dragon.life, placed.E12.life, dragon.warning.ticks_left, world.tick() - state.started_tick }
        end
        assert.same(play(), play(300))
    end)

    it("is ended by going back, which retreats only from a running battle", function()
        missions.calm({ A10 = "archer" })
        sim.tap("fight")
        sim.tap("back")
        assert.same({ "battle" }, { state.screen, state.halt })
        sim.tap("back")
        assert.same({ "placing", "mission_pasture" }, { state.screen, state.level })
    end)

    -- These suites also run as WebAssembly, where `sim.repeats` would find no thread.
    it("survives a rewind", function()
        sim.click_text("Tactics")
        for _, action in ipairs({ "confirm", "confirm", "left", "confirm", "fight", "next_tool", "up", "confirm" }) do
            sim.tap(action)
        end
        local ordered = sim.snapshot()
        sim.tick(20)
        local hash = sim.hash()
        sim.restore(ordered)
        sim.tick(20)
        assert.equal(hash, sim.hash())
        assert.equal("I16", helpers.cell(world.first("archer")))
    end)
end)
