require("diseases.illness")
require("diseases.symptoms")
