@tool
@icon("../icons/heft_impact.svg")
class_name HeftFling
extends HeftEffect
## The figure tumbles away along the blow. It is only drawn, and is back at the end.
##
## It is for a victim that is freed meanwhile, and goes well with a HeftDissolve.
##
## It goes through walls.

## How far it goes in 2D. It shrinks to fit a small view, as the presets do.
@export_range(0.0, 400.0, 1.0, "or_greater", "suffix:px") var distance: float = 170.0
## The same, in 3D.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:m") var distance_3d: float = 2.2
## How high it goes in 2D. It shrinks to fit a small view, as the presets do.
@export_range(0.0, 400.0, 1.0, "or_greater", "suffix:px") var height: float = 50.0
## The same, in 3D.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:m") var height_3d: float = 0.5
## How far it turns over.
@export_range(-720.0, 720.0, 1.0, "suffix:°") var spin: float = 75.0
