@tool
@icon("../icons/heft_impact.svg")
class_name HeftFlinch
extends HeftEffect
## A skeleton bends away from the point of contact, over any animation, and springs back.
##
## A figure with no skeleton leans. It is only drawn, so hitboxes on the bones stay put. The bones
## that it stands on do not bend.

## How far it bends, at a strength of 1.
@export_range(0.0, 90.0, 0.5, "suffix:°") var angle: float = 28.0
