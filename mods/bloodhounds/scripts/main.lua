require("bloodhounds.hiss")
require("bloodhounds.hounds")
