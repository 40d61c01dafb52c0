@tool
@icon("../icons/heft_impact.svg")
class_name HeftImpactFrame
extends HeftEffect
## A few frames of stark two-tone, with lines of speed from the point of contact.

## How long it lasts, in sixtieths of a second, and 6 at most.
## This sets [member HeftEffect.duration].
@export_range(1, 6) var frames: int = 3:
	set(value):
		frames = value
		duration = value / 60.0
## The colour of most of the picture.
@export_color_no_alpha var dark_color: Color = Color(0.03, 0.02, 0.05)
## The colour of what stands out in it.
@export_color_no_alpha var light_color: Color = Color.WHITE


func _init() -> void:
	duration = frames / 60.0


func _validate_property(property: Dictionary) -> void:
	if property.name == "duration":
		property.usage = PROPERTY_USAGE_NONE
