@tool
@icon("../icons/heft_impact.svg")
class_name HeftScreenFlash
extends HeftEffect
## A wash of colour over the view, which fades.

## Its alpha is the strength.
@export var color: Color = Color(1.0, 1.0, 1.0, 0.35)
