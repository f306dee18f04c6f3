local army = require("dragon.army")
local campaign = require("dragon.campaign")
local helpers = require("helpers")
local life = require("dragon.life")
local lists = require("lib.lists")
local missions = require("mission_helpers")
local routine = require("dragon.tactics.routine")

local function win()
    life.hurt(state.dragons[1], state.dragons[1].life)
    sim.tick(60)
end

describe("the tactics campaign", function()
    it("is reached through a briefing, and leaves the classic one as it was", function()
        local seen = {}
        for _, action in ipairs({ "right", "confirm", "confirm", "confirm", "back", "back", "confirm", "confirm" }) do
            sim.tap(action)
            seen[#seen + 1] = state.screen == "placing" and state.level or state.screen
        end
        assert.same({ "title", "briefing", "map", "mission_pasture", "map", "title", "map", "meadow" }, seen)
    end)

    it("has its missions in content.levels, where mods look a level up", function()
        helpers.place("mission_ford")
        assert.equal("The Ford", content.levels[state.level].title)
    end)

    it("has eight missions, each with perches to spare, a ballista, racks in reach and a hunt", function()
        assert.equal(8, #content.campaign.missions)
        for _, name in ipairs(content.campaign.missions) do
            helpers.place(name)
            assert.is_true(world.count("perch") > world.count("dragon"), name)
            assert.is_true(world.count("siege_ballista") > 0 and world.count("rack") > 1, name)
            for _, station in ipairs(world.all("station")) do
                assert.is_not_nil(world.path(state.princess.x, state.princess.y, station.x, station.y, state.princess))
            end
            assert.is_not_nil(lists.find(routine.of(state.dragons[1]), "hunt"), name)
        end
    end)

    it("gives a star each for the win, for losing nobody and for the par time", function()
        local placed = missions.calm({ A10 = "archer", A11 = "archer" })
        state.started_tick = state.started_tick - campaign.level().par_ticks
        sim.tick()
        placed.A10:remove()
        win()
        assert.equal(1, profile.get("stars.mission_pasture"))
        missions.calm({ A10 = "archer" })
        win()
        assert.equal(3, profile.get("stars.mission_pasture"))
        sim.click_text("Next battle")
        assert.equal("mission_ford", state.level)
        assert.is_false(campaign.is_open("ruins"))
    end)

    it("keeps the best time", function()
        for _, try in ipairs({ { 50, 50, true }, { 70, 50, false }, { 30, 30, true } }) do
            missions.calm({ A10 = "archer" })
            sim.tick(try[1] - 1)
            win()
            assert.same({ try[2], try[3] }, { profile.get("best_ticks.mission_pasture"), sim.shows("your best time") })
        end
    end)

    it("is played by the level editor's event", function()
        emit("play_board", { path = { "levels", "mission_fen" } })
        sim.tick()
        assert.is_true(sim.shows("The Fen"))
    end)
end)

describe("the bot in a mission", function()
    local function play(name)
        sim.seat("bot")
        require("dragon.bot").play(name)
        sim.tick_until(world.outcome, 4000)
        return world.outcome()
    end

    it("wins the Cloister when it spreads out, and keeps the invariants", function()
        sim.enforce("invariants_test.lua")
        assert.equal("win", play("mission_cloister"))
        assert.is_true(#sim.events("harpooned") > 0)
        assert.is_nil(profile.get("best_ticks.mission_cloister"))
    end)

    it("loses it with the same army placed anywhere", function()
        override("dragon.tactics.bot", "choose", function(_, _, places)
            return table.remove(places)
        end)
        assert.equal("loss", play("mission_cloister"))
    end)
end)

describe("the placing screen", function()
    it("opens from the map with the advised soldier chosen", function()
        sim.tap("confirm")
        sim.tap("confirm")
        assert.equal("lancer", army.roster()[state.tool])
    end)
end)

describe("each tune", function()
    it("lasts a minute or more, and its voices end together", function()
        for _, name in ipairs({ "ballad", "muster", "battle", "mission_tune" }) do
            local tune, lengths = content.sounds[name], {}
            for _, voice in ipairs(tune.voices) do
                local beats = 0
                for note in voice.notes:gmatch("[^%s|]+") do
                    beats = beats + (tonumber(note:match(":(.+)")) or 1)
                end
                lengths[beats] = true
                assert.is_true(beats >= tune.beats_per_minute, name)
            end
            assert.equal(1, #lists.keys(lengths), name)
        end
    end)
end)
