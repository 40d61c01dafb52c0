extends Node
## Under a rigid body of either space: if it falls or is pushed away, it comes back once
## the bridge is whole.

## How far from its place it counts as lost.
@export var farthest: float

@onready var _body: Node = get_parent()
@onready var _start: Variant = _body.transform


func _physics_process(_delta: float) -> void:
	if _body.position.distance_to(_start.origin) > farthest and owner.is_whole():
		_body.transform = _start
		_body.linear_velocity *= 0.0
		_body.angular_velocity *= 0.0


## Has the rigid bodies that `walker` has just run into keep ahead of it.
static func push(walker: Node, pace: Variant) -> void:
	for at: int in walker.get_slide_collision_count():
		var collision: RefCounted = walker.get_slide_collision(at)
		var body: Object = collision.get_collider()
		var is_ahead: bool = collision.get_normal().dot(pace.normalized()) < -0.5
		if is_ahead and (body is RigidBody2D or body is RigidBody3D):
			body.apply_central_impulse((pace - body.linear_velocity.project(pace)) * body.mass)
