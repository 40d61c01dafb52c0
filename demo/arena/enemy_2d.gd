extends CharacterBody2D
## Walks up to the hero. It knows nothing of Heft, and overwrites `velocity` on every tick.

@export var distance: float = 100.0


func _physics_process(delta: float) -> void:
	velocity.x = -signf(position.x) * 150.0 if absf(position.x) > distance else 0.0
	velocity.y += 980.0 * delta
	$Sprite2D.flip_h = position.x > 0.0
	move_and_slide()
