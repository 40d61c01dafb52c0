@tool
@icon("../icons/heft_impact.svg")
class_name HeftAberration
extends HeftEffect
## Colour fringes, or a blur towards the point of contact.

enum Mode {
	FRINGES,  ## Red and blue come apart.
	BLUR,  ## The picture is smeared towards the point of contact.
}

## Whether the colours come apart, or the picture is smeared.
@export var mode: Mode = Mode.FRINGES
## How far the picture is drawn out. It stays sharp at the point of contact.
@export_range(0.0, 1.0, 0.01) var amount: float = 0.4
