@tool
@icon("../icons/heft_impact.svg")
class_name HeftDissolve
extends HeftEffect
## The figure burns or fades away, whatever its materials.
##
## Free the victim at any time up to the end. One that is still there then is drawn again.

enum Mode { BURN, FADE }

## Whether holes eat it away, or it fades evenly.
@export var mode: Mode = Mode.BURN
## The colour of the burning edge. Its alpha is the strength.
@export var edge_color: Color = Color(1.0, 0.6, 0.2)
