@tool
@icon("../icons/heft_impact.svg")
class_name HeftShockwave
extends HeftEffect
## A ring that bends the picture, and spreads from the point of contact.
##
## It stays on that point as the camera moves. Four show at once in a view, or the strongest alone
## during an aberration. In pixel art the picture moves by whole pixels.

## How far it spreads in 2D. It shrinks to fit a small view, as the presets do.
@export_range(0.0, 1000.0, 1.0, "or_greater", "suffix:px") var radius: float = 260.0
## The same, in 3D.
@export_range(0.0, 30.0, 0.1, "or_greater", "suffix:m") var radius_3d: float = 4.0
## How much it bends the picture.
@export_range(0.0, 1.0, 0.01) var amount: float = 0.6
