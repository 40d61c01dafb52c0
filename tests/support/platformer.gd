extends CharacterBody2D
## The movement of Godot's CharacterBody2D template, with fields in place of input.

var direction = 0.0
var jump = false
var airborne_ticks = 0


func _physics_process(delta):
	if not is_on_floor():
		velocity += get_gravity() * delta
	if jump and is_on_floor():
		velocity.y = -400.0
	jump = false
	velocity.x = direction * 300.0 if direction else move_toward(velocity.x, 0.0, 300.0)
	move_and_slide()
	airborne_ticks += 0 if is_on_floor() else 1
