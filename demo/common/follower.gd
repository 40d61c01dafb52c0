extends Camera2D
## Follows a node sideways, as far as the screen does not already show the whole level.

@export var target: Node2D
## The level's left and right ends.
@export var ends: Vector2 = Vector2(-480, 480)


func _process(_delta: float) -> void:
	var half: float = minf(get_viewport_rect().size.x / zoom.x, ends.y - ends.x) / 2.0
	position.x = clampf(target.position.x, ends.x + half, ends.y - half)
