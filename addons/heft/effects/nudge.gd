@tool
@icon("../icons/heft_impact.svg")
class_name HeftNudge
extends HeftEffect
## The figure recoils along the blow and returns. It is only drawn, so its node stays put.

## How far it goes in 2D. It shrinks to fit a small view, as the presets do.
@export_range(0.0, 400.0, 1.0, "or_greater", "suffix:px") var distance: float = 24.0
## The same, in 3D.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:m") var distance_3d: float = 0.2
