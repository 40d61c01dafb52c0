@tool
@icon("../icons/heft_impact.svg")
class_name HeftDissolve
extends HeftEffect
## The figure burns or fades away.
##
## Free the victim at any time up to the end. One that is still there then is drawn again.
##
## A custom shader keeps its own work. A standard 3D material keeps its colour, metal, roughness,
## normal map and emission, and loses its other features and any outline pass. A 3D fade is
## dithered. Particles, a Label3D, a multiplied or subtracted part, and a shader that Heft cannot
## read stay as they are.

enum Mode {
	BURN,  ## It is eaten away, with a glowing edge.
	FADE,  ## It turns see-through.
}

## Whether holes eat it away, or it fades evenly.
@export var mode: Mode = Mode.BURN
## The colour of the burning edge. Its alpha is the strength.
@export var edge_color: Color = Color(1.0, 0.6, 0.2)
