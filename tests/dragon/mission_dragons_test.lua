local attacks = require("dragon.tactics.attacks")
local cells = require("dragon.cells")
local grid = require("lib.grid")
local helpers = require("helpers")
local life = require("dragon.life")
local lists = require("lib.lists")
local missions = require("mission_helpers")
local orders = require("dragon.tactics.orders")

local function marked(dragon)
    local names = {}
    for key in pairs(dragon.warning.cells) do
        names[#names + 1] = cells.name(grid.cell(key))
    end
    table.sort(names)
    return table.concat(names, " ")
end

describe("a dragon in a mission", function()
    it("warns 90 ticks before its breath, which takes the line that holds the most", function()
        local placed, dragon = missions.start({ E11 = "archer", F13 = "archer", J7 = "archer" })
        sim.tick(75)
        assert.equal("breath", dragon.warning.attack)
        sim.tick(89)
        assert.equal(100, placed.E11.life)
        sim.tick()
        assert.same({ 30, 30, 100 }, { placed.E11.life, placed.F13.life, placed.J7.life })
    end)

    it("strikes the cells that it marked, and not the soldier who has left them", function()
        local placed = missions.start({ E11 = "archer", D12 = "archer" })
        sim.tick(75)
        local target, other = placed.E11, placed.D12
        if not attacks.threatens(target.x, target.y) then
            target, other = other, target
        end
        local cell = helpers.cell(target)
        orders.give(target, "I14")
        sim.tick(10)
        assert.is_nil(orders.give(other, cell))
        sim.tick(80)
        assert.same({ 100, 30 }, { target.life, other.life })
    end)

    it("marks a band that a barrier ends, a square, a cross and a ring", function()
        local _, dragon = missions.calm({ E10 = "archer" })
        world.spawn("rock", 4, 11)
        world.spawn("rock", 5, 9)
        attacks.warn(dragon, "breath")
        assert.equal("E10 E11 E9 F9", marked(dragon))
        attacks.warn(dragon, "embers")
        assert.equal("D10 D11 D9 E10 E11 E9 F11 F9", marked(dragon))
        attacks.warn(dragon, "thunder")
        assert.same(
            { true, true, false },
            { attacks.threatens(4, 15), attacks.threatens(10, 9), attacks.threatens(3, 8) }
        )
        attacks.warn(dragon, "tail")
        assert.equal(6 * 6 - 4 - 1, #lists.keys(dragon.warning.cells))
    end)

    it("freezes and poisons soldiers with the attacks that say so", function()
        local placed, dragon = missions.calm({ E10 = "lancer" })
        for _, name in ipairs({ "hail", "spit" }) do
            attacks.warn(dragon, name)
            attacks.strike(dragon)
        end
        sim.tick(40)
        assert.same({ true, 300 - 60 - 30 - 10 }, { placed.E10.frozen, placed.E10.life })
    end)

    it("flies round its perches, and shoves aside whoever is under it", function()
        local _, dragon = missions.calm({ A10 = "archer" }, "mission_ford")
        state.princess:place(14, 11)
        local seen = {}
        for index = 1, 3 do
            attacks.warn(dragon, "flight")
            attacks.strike(dragon)
            seen[index] = helpers.cell(dragon)
        end
        assert.same({ "O12", "E12", "J4" }, seen)
        assert.equal(220, state.princess.life)
        assert.is_nil(world.at(state.princess.x, state.princess.y, "perch"))
    end)

    it("never flies to a perch that another is bound for", function()
        missions.calm({ B10 = "archer" }, "mission_hoard")
        for _, dragon in ipairs(state.dragons) do
            attacks.warn(dragon, "flight")
        end
        assert.same(
            { "O13", "E13" },
            { helpers.cell(state.dragons[1].warning.perch), helpers.cell(state.dragons[2].warning.perch) }
        )
    end)

    it("fires no volley when it is wounded", function()
        local _, dragon = missions.calm({ A10 = "archer" })
        life.hurt(dragon, 1000)
        sim.tick(20)
        assert.equal(0, world.count("shot"))
    end)

    it("kills a princess who stands still", function()
        missions.start({ A10 = "archer" })
        sim.tick_until(world.outcome, 1100)
        assert.equal("princess_dead", state.ending.reason)
    end)
end)

describe("the ballista", function()
    local function visit(kind)
        local place = world.first(kind)
        state.princess:place(place.x, place.y)
        sim.tick()
    end

    it("fires only a bolt that the princess has brought, and the next comes to the other rack", function()
        local _, dragon = missions.calm({ A10 = "archer" })
        visit("siege_ballista")
        assert.equal(dragon.full_life, dragon.life)
        assert.equal("C16", helpers.cell(world.first("siege_bolt")))
        visit("siege_bolt")
        visit("siege_ballista")
        assert.equal(dragon.full_life - 250, dragon.life)
        dragon.rest_ticks = 1000
        sim.tick(299)
        assert.equal(0, world.count("siege_bolt"))
        sim.tick()
        assert.equal("R16", helpers.cell(world.first("siege_bolt")))
    end)

    it("breaks off the attack that has been warned of", function()
        local placed = missions.start({ E12 = "archer" })
        sim.tick(150)
        visit("siege_bolt")
        visit("siege_ballista")
        sim.tick(40)
        assert.same({ 0, 100 }, { #sim.events("struck"), placed.E12.life })
        assert.is_true(sim.shows("Breath is broken off!"))
    end)
end)

describe("a mod's rule in a mission", function()
    it("can calculate with the classic fields, which still move and fire nothing", function()
        local placed, dragon = missions.calm({ A10 = "archer" })
        assert.same({ 12, 12, 6 }, { dragon.step_ticks, dragon.shot_ticks, placed.A10.step_ticks })
        dragon.shot_ticks = dragon.shot_ticks / 2
        require("dragon.life").hurt(dragon, 2 * dragon.volley_life)
        sim.tick(100)
        assert.same({ "E7", "A10" }, { helpers.cell(dragon), helpers.cell(placed.A10) })
        assert.same({ 0, 0 }, { #sim.events("fired"), #sim.events("volley") })
    end)

    it("is told that the princess dealt a bolt's damage", function()
        local attackers = {}
        override("dragon.life", "hurt", function(hurt, unit, damage, attacker)
            table.insert(attackers, attacker.kind)
            hurt(unit, damage, attacker)
        end)
        missions.calm({ A10 = "archer" })
        require("dragon.tactics.ballista").fire(world.first("siege_ballista"))
        assert.same({ "princess" }, attackers)
    end)
end)
