@tool
@icon("../icons/heft_impact.svg")
class_name HeftAfterimages
extends HeftEffect
## Fading copies of a moving figure, each in the pose that it had.
##
## In 3D they are plain shapes. At most 64 show at once.

## How many it leaves, evenly over its duration.
@export_range(1, 64) var count: int = 6
## How long each takes to fade.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var life: float = 0.25
## Their colour. Its alpha is how solid each starts.
@export var color: Color = Color(0.45, 0.75, 1.0, 0.6)
