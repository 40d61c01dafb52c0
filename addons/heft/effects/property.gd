@tool
@icon("../icons/heft_impact.svg")
class_name HeftProperty
extends HeftEffect
## Punches a property or a shader parameter towards a peak, and gives it back exactly.
##
## The value is there only while the frame is drawn, so no script or animation sees it. It suits
## what is seen, and not a volume or a speed. A material that enemies share shows it on all of them.

## The node, as a path from the victim. Empty is the victim itself.
@export var node: NodePath
## Such as light_energy, modulate:a or material:shader_parameter/glow.
@export var property: String
## The share of the way to the peak, over the duration. With none it starts there and eases back.
@export var curve: Curve

## The value that it goes to, of the property's own type.
var peak: Variant = 1.0


# Older engines cannot export a Variant.
func _validate_property(entry: Dictionary) -> void:
	if entry.name == "peak":
		entry.usage |= PROPERTY_USAGE_DEFAULT | PROPERTY_USAGE_NIL_IS_VARIANT
