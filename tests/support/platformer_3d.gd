extends CharacterBody3D
## The movement of Godot's CharacterBody3D template, with fields in place of input.

var direction = 0.0
var sideways = 0.0
var jump = false
var airborne_ticks = 0


func _physics_process(delta):
	if not is_on_floor():
		velocity += get_gravity() * delta
	if jump and is_on_floor():
		velocity.y = 4.5
	jump = false
	velocity.x = direction * 5.0 if direction else move_toward(velocity.x, 0.0, 5.0)
	velocity.z = sideways * 5.0 if sideways else move_toward(velocity.z, 0.0, 5.0)
	move_and_slide()
	airborne_ticks += 0 if is_on_floor() else 1
