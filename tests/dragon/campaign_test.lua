local army = require("dragon.army")
local campaign = require("dragon.campaign")
local helpers = require("helpers")
local life = require("dragon.life")
local lists = require("lib.lists")

local function win()
    for _, dragon in ipairs(world.all("dragon")) do
        life.hurt(dragon, dragon.life)
    end
    sim.tick(60)
end

describe("the menus", function()
    it("lead by keys to the help, the map and the first level, and back", function()
        local seen = {}
        for _, action in ipairs({ "down", "confirm", "back", "confirm", "confirm", "back", "back" }) do
            sim.tap(action)
            seen[#seen + 1] = state.screen
        end
        assert.same({ "title", "help", "title", "map", "placing", "map", "title" }, seen)
    end)

    it("lead there by pointer too, and out of the game", function()
        local seen = {}
        for _, text in ipairs({ "How to play", "Back", "Play", "The Meadow", "Map (", "Back", "Quit" }) do
            sim.click_text(text)
            seen[#seen + 1] = state.screen
        end
        assert.same({ "help", "title", "map", "placing", "map", "title", "title" }, seen)
        assert.is_true(sim.closed())
    end)
end)

describe("the campaign", function()
    it("has seven levels and six dragons, each level with a princess and room for an army", function()
        local dragons = {}
        for _, level in ipairs(content.campaign.levels) do
            helpers.place(level)
            assert.is_true(sim.shows(content.levels[level].title))
            assert.equal(1, world.count("princess"))
            assert.is_true(#require("dragon.bot").places() >= state.points / 5)
            for _, dragon in ipairs(world.all("dragon")) do
                dragons[dragon.kind] = true
                assert.is_true(army.is_forbidden(dragon.x, dragon.y))
            end
        end
        assert.same({ 7, 6 }, { #content.campaign.levels, #lists.keys(dragons) })
    end)

    it("keeps a level shut until the one before it is won", function()
        sim.click_text("Play")
        sim.click_text("The Old Keep")
        assert.equal("map", state.screen)
        helpers.truce()
        win()
        sim.click_text("Next battle")
        assert.same({ "placing", "ruins" }, { state.screen, state.level })
        assert.same({ true, false }, { campaign.is_open("ruins"), campaign.is_open("glacier") })
    end)

    it("opens nothing for a loss", function()
        helpers.truce():remove()
        sim.tick(60)
        assert.is_false(campaign.is_open("ruins"))
        assert.is_false(sim.shows("Next battle"))
    end)

    it("gives a star each for the win, an unhurt princess and 20 points saved, and keeps the best", function()
        for _, try in ipairs({ { 19, 1, 1 }, { 20, 1, 2 }, { 20, 0, 3 }, { 0, 1, 3 } }) do
            helpers.truce()
            army.clear()
            world.spawn("archer", 0, 0)
            state.points, state.armies = try[1], {}
            life.hurt(state.princess, try[2])
            win()
            assert.equal(try[3], profile.get("stars.meadow"))
        end
    end)

    it("goes on from the stored progress, whatever else is stored", function()
        sim.restart({ profile = { ["stars.meadow"] = 1, ["stars.ruins"] = 3, ["stars.glacier"] = "many" } })
        sim.tap("confirm")
        sim.tap("confirm")
        assert.equal("glacier", state.level)
    end)

    it("ends only when both dragons of the last level are dead", function()
        helpers.truce("lair")
        world.first("dragon"):remove()
        sim.tick()
        assert.is_nil(world.outcome())
        win()
        assert.is_true(sim.shows("The realm is free!"))
    end)
end)

describe("dusk", function()
    it("loses the Glacier after 20 seconds, which a clock counts down", function()
        helpers.truce("glacier")
        sim.tick(499)
        assert.is_true(sim.shows("Dusk in 10 s"))
        sim.tick(499)
        assert.is_nil(world.outcome())
        sim.tick()
        assert.same({ outcome = "loss", reason = "dusk" }, state.ending)
    end)

    it("gives way to a win in the same tick", function()
        helpers.truce("glacier")
        sim.tick(998)
        win()
        assert.equal("win", world.outcome())
    end)

    it("does not draw nearer while placing", function()
        helpers.place("glacier")
        sim.tick(200)
        assert.is_true(sim.shows("Dusk in 20 s"))
    end)

    it("never comes to the first level", function()
        helpers.truce()
        assert.is_nil(require("dragon.battle").ticks_to_dusk())
        assert.is_false(sim.shows("Dusk"))
    end)
end)

describe("sound", function()
    it("is each unit's own, and each hit's own", function()
        helpers.arena()
        local owners = {}
        for name, kind in pairs(content.kinds) do
            local sound = kind.life and kind.sound or kind.damage and kind.hit_sound
            if kind.life or kind.damage then
                assert.is_not_nil(content.sounds[sound], name)
                assert.is_nil(owners[sound], name)
                owners[sound] = name
            end
        end
        world.spawn("princess", 6, 5)
        helpers.shoot("mage", 5, 5, "right")
        sim.tick()
        for _, sound in ipairs({ "mage", "energy_ball_hit", "princess" }) do
            assert.truthy(lists.find(sim.sounds(), sound), sound)
        end
    end)

    it("plays once for twenty archers who loose together", function()
        helpers.arena()
        for y = 0, 19 do
            helpers.shoot("archer", 5, y, "right")
        end
        sim.tick()
        assert.same({ "archer" }, sim.sounds())
    end)
end)

describe("the bot", function()
    it("skips the menus and spends the budget", function()
        sim.restart({ bots = true })
        assert.same({ "battle", 0 }, { state.screen, state.points })
    end)

    it("wins the first level, but earns no stars", function()
        sim.restart({ bots = true })
        sim.tick_until(world.outcome, 5000)
        assert.equal("win", world.outcome())
        assert.is_nil(profile.get("stars.meadow"))
    end)

    it("can tell what a first shot from a cell would hit", function()
        helpers.place()
        local function end_of_line(x, y)
            return select(2, require("dragon.aim").trace(content.kinds.mage, x, y))
        end
        assert.equal(world.first("dragon"), end_of_line(10, 14))
        assert.equal(world.first("dragon"), end_of_line(15, 10))
        assert.equal(state.princess, end_of_line(10, 19))
        assert.is_nil(end_of_line(12, 16))
    end)

    it("steps the princess out of a fireball's way", function()
        helpers.arena()
        sim.seat("bot")
        local princess = world.spawn("princess", 10, 10)
        local fireball = helpers.shoot("dragon", 3, 10, "right")
        sim.tick(60)
        assert.same({ 300, true }, { princess.life, fireball.x > 10 })
    end)
end)
