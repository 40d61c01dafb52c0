@tool
@icon("../icons/heft_impact.svg")
class_name HeftSlow
extends HeftEffect
## The victim runs slower for the effect's duration, as with [method Heft.set_speed].

## 1 is its own speed, and 0 holds it. Of several hits, the slowest counts.
@export_range(0.0, 1.0, 0.01) var speed: float = 0.3
