extends CharacterBody3D
## Faces the shooter, and walks back to its mark after a hit.

@onready var _mark: Vector3 = position


func _ready() -> void:
	look_at(Vector3(0.0, position.y, 5.0))


func _physics_process(_delta: float) -> void:
	velocity = ((_mark - position) * 4.0).limit_length(1.5)
	move_and_slide()
