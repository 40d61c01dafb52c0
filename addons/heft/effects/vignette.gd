@tool
@icon("../icons/heft_impact.svg")
class_name HeftVignette
extends HeftEffect
## Colour at the edges of the view, strongest on the side that the blow came from.
##
## For low health, keep it on with [method HeftEffect.sustain].
##
## In 3D, a blow from ahead colours the top, and one from behind the bottom.

## Its alpha is the strength.
@export var color: Color = Color(0.75, 0.02, 0.02, 0.85)
## How far it reaches from the edges towards the middle.
@export_range(0.0, 1.0, 0.01) var width: float = 0.5
