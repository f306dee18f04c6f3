-- The machine on `state.screen`. The modes and the files in `ui/` add their screens to its `states`.
local machine = require("lib.machine")

return machine.new("screen", {
    play = {
        enter = function()
            state.frozen = nil
        end,
        leave = function()
            state.frozen = true
        end,
    },
})
