require("contagion.spread")
