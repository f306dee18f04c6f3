-- Whatever fires volleys is a dragon, and lays.
for _, kind in pairs(content.kinds) do
    if kind.volley_life then
        kind.lay_ticks = content.dragon_eggs.lay_ticks
    end
end
