local creatures = require("delve.creatures")
local fog = require("lib.fog")
local helpers = require("helpers")

local play, step_on = helpers.play, helpers.step_on

local function banish_monsters()
    for _, monster in ipairs(world.all("monster")) do
        monster:remove()
    end
end

local function take_stairs(kind)
    emit("tread", state.hero, world.first(kind))
    emit("moved", state.hero)
    sim.tick()
end

describe("the beginning", function()
    it("has the keeper walk up and speak, while the hero waits", function()
        sim.tap("confirm")
        sim.tap("right")
        sim.tick(120)
        assert.is_true(sim.shows("Our hearth is cold"))
        assert.same({ 7, 5 }, { world.first("keeper").x, world.first("keeper").y })
        helpers.finish_scene()
        sim.tick(10)
        assert.equal(7, state.hero.x)
        assert.equal(1, #sim.events("moved"))
    end)

    it("is in German for whoever chooses that", function()
        helpers.new_game()
        sim.language("de")
        assert.is_true(sim.shows("Das alte Tor"))
    end)

    it("has a wand whose charges are set in the map", function()
        assert.equal(1, world.first("wand").charges)
    end)
end)

describe("a floor", function()
    it("stays as it was left, and so does its fog", function()
        helpers.new_game()
        take_stairs("stairs_down")
        banish_monsters()
        local stairs, potion = world.first("stairs_up"), world.first("potion")
        potion.charges = 5
        local rows = world.rows()
        take_stairs("stairs_up")
        assert.is_true(fog.knows(7, 6) and not fog.sees(7, 6) and not fog.knows(14, 1))
        take_stairs("stairs_down")
        assert.same(rows, world.rows())
        assert.same({ stairs.x, stairs.y, 5 }, { state.hero.x, state.hero.y, world.first("potion").charges })
    end)

    it("is mapped by a scroll, once that has been read", function()
        local hero = helpers.arena("@+..")
        emit("tread", hero, world.spawn("scroll", 1, 1))
        play("use")
        assert.is_false(fog.knows(4, 1))
        helpers.finish_scene()
        assert.is_true(fog.knows(4, 1))
    end)

    it("marks stairs at the view's edge, if they are known and out of the view", function()
        local function marker_x()
            for _, sprite in ipairs(sim.sprites()) do
                if sprite.name == "marker.down" then
                    return sprite.x
                end
            end
        end
        local hero = helpers.arena("@" .. ("."):rep(40) .. ">")
        play("wait")
        assert.is_nil(marker_x())
        fog.reveal()
        assert.equal(content.hud.edge.right, marker_x())
        hero:place(35, 1)
        assert.is_nil(marker_x())
    end)

    it("is closed, and has a way to everything on it", function()
        for seed = 1, 5 do
            sim.restart({ seed = seed })
            helpers.new_game()
            for _ = 2, #content.floors do
                take_stairs("stairs_down")
                local steps = world.distance_map("hero", { blocked_by = { "fixture" } })
                for _, thing in ipairs(world.all("underfoot")) do
                    assert.is_number(steps:at(thing.x, thing.y))
                end
                for _, cell in ipairs(steps:cells()) do
                    assert.is_true(world.inside(cell.x - 1, cell.y - 1) and world.inside(cell.x + 1, cell.y + 1))
                end
            end
        end
    end)
end)

describe("a run", function()
    it("goes on after the window has closed, with its bag and its monsters' minds", function()
        helpers.arena("@/O")
        play("right")
        sim.close()
        sim.restart()
        sim.click_text("Continue")
        assert.equal(creatures.minds.Brute, getmetatable(world.first("ogre").mind))
        sim.tick(7)
        play("use")
        assert.same({ 20 - 7, 2 }, { state.hero.health, state.bag[1].charges })
    end)

    it("ends for good in death", function()
        helpers.arena("@g").health = 3
        sim.close()
        play("wait")
        helpers.finish_scene()
        sim.close()
        assert.equal("death", world.outcome())
        assert.is_true(sim.shows("Your lantern went out on floor 1."))
        assert.same({}, saves.list())
        helpers.new_game()
        assert.same({ 20 }, { state.hero.health, world.outcome() })
    end)

    it("is won by carrying the ember home past the wraiths", function()
        helpers.new_game()
        state.hero.armour = 100
        step_on("hearth")
        assert.is_true(sim.shows("bring the ember back"))
        helpers.finish_scene()
        for _ = 2, #content.floors do
            take_stairs("stairs_down")
        end
        banish_monsters()
        step_on("ember")
        helpers.finish_scene()
        for depth = #content.floors - 1, 1, -1 do
            take_stairs("stairs_up")
            assert.equal(depth > 1 and 1 or 0, world.count("wraith"))
        end
        banish_monsters()
        step_on("hearth")
        helpers.finish_scene()
        assert.equal("win", world.outcome())
        assert.is_true(sim.shows("The hearth burns again."))
    end)
end)
