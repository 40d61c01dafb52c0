extends CharacterBody3D
## Walks up to the hero. It knows nothing of Heft, and overwrites `velocity` on every tick.


func _physics_process(_delta: float) -> void:
	look_at(Vector3(0, position.y, 0))
	velocity = -basis.z * 2.5 if position.length() > 1.8 else Vector3.ZERO
	move_and_slide()
