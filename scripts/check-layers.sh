#!/usr/bin/env bash
# Fails if a folder includes a private header of one that does not stand below it. See docs/architecture.md.
set -euo pipefail
cd "$(dirname "$0")/.."

status=0

# allow FOLDER "LAYERS THAT IT MAY USE"
allow() {
    if grep -rnE '#include "(\.\./)*(src/)?(base|geometry|physics|fracture|playback|surface|effects|weapon|structure|vehicle|character|glass|world|render|io|backends|app)/' "$1" |
        grep -vE "#include \"(${2// /|})/"; then
        status=1
    fi
}

allow src/base "base"
allow src/geometry "base geometry"
allow src/physics "base geometry physics"
allow src/fracture "base geometry physics fracture"
allow src/playback "base geometry physics playback"
allow src/surface "base geometry physics surface"
allow src/effects "base geometry physics effects"
allow src/weapon "base geometry physics effects weapon"
allow src/structure "base geometry physics fracture playback structure"
allow src/vehicle "base geometry physics surface vehicle"
allow src/character "base geometry physics surface character"
allow src/glass "base geometry physics surface glass"
allow src/world "base geometry physics fracture playback structure vehicle character glass weapon world"
allow backends "base"
allow io "base playback"
allow render "nothing"
allow web "nothing"
allow app "nothing"
exit $status
