extends SubViewport
## A small game, in 2D and 3D at once, that does by the tick everything that a stop used to upset.
## It notes its whole state on every tick.

const ACTION = "special"

var trace = []
var presses = 0
var _probes = []
var _steps = []
var _found = []
var _cooldown = 0.0


func _init():
	own_world_3d = true
	disable_3d = false
	render_target_update_mode = UPDATE_DISABLED


func _ready():
	for in_3d in [false, true]:
		_add_shove(in_3d)
		_add_hover(in_3d)
		_add_pendulum(in_3d)
		_add_ferry(in_3d)
		_add_blast(in_3d)
	_add_truck()


func _physics_process(delta):
	if Input.is_action_just_pressed(ACTION):
		presses += 1
	_cooldown += delta
	for step in _steps:
		step.call(delta)
	var state = [delta, _cooldown, presses, _found.duplicate(), Engine.physics_ticks_per_second]
	trace.append(state + _probes.map(func(node): return node.transform))


func _add_shove(in_3d):
	var body = _body("CharacterBody", in_3d, Vector2(0, -2000))
	body.motion_mode = 1
	_steps.append(
		func(_delta):
			if trace.size() % 15 == 0:
				body.velocity = _vector(Vector2(600, 0), in_3d)
			body.velocity = body.velocity.lerp(body.velocity * 0.0, 0.2)
			body.move_and_slide()
	)


func _add_hover(in_3d):
	var body = _body("RigidBody", in_3d, Vector2(0, -1000))
	_steps.append(func(_delta): body.apply_central_force(_vector(Vector2(30, -980), in_3d)))


func _add_pendulum(in_3d):
	var bob = _body("RigidBody", in_3d, Vector2(2100, 0))
	var pivot = _body("StaticBody", in_3d, Vector2(2000, 0))
	var joint = PinJoint3D.new() if in_3d else PinJoint2D.new()
	joint.position = pivot.position
	joint.node_a = pivot.get_path()
	joint.node_b = bob.get_path()
	add_child(joint)


## A moving platform, with a character on it who jumps at a press.
func _add_ferry(in_3d):
	var ferry = _body("AnimatableBody", in_3d, Vector2(0, 10), Vector2(600, 20))
	var tween = ferry.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(ferry, "position", _vector(Vector2(300, -60), in_3d), 4.0)
	var rider = _body("CharacterBody", in_3d, Vector2(0, -10.2))
	_steps.append(
		func(delta):
			if not rider.is_on_floor():
				rider.velocity += _vector(Vector2(0, 980), in_3d) * delta
			elif Input.is_action_just_pressed(ACTION):
				rider.velocity = _vector(Vector2(0, -100), in_3d)
			rider.move_and_slide()
	)


func _add_blast(in_3d):
	_body("StaticBody", in_3d, Vector2(4000, 0))
	_steps.append(
		func(_delta):
			if trace.size() % 5 == 0:
				var area = _body("Area", in_3d, Vector2(4000, 0))
				_probes.erase(area)
				for tick in 2:
					await get_tree().physics_frame
				_found.append(area.get_overlapping_bodies().size())
				area.queue_free()
	)


func _add_truck():
	_body("StaticBody", true, Vector2(-6000, 70), Vector2(4000, 20))
	var truck = _body("VehicleBody", true, Vector2(-6000, 0), Vector2(80, 20))
	truck.engine_force = 40.0
	truck.steering = 0.2
	for corner in [Vector2(-1, -1), Vector2(-1, 1), Vector2(1, -1), Vector2(1, 1)]:
		var wheel = VehicleWheel3D.new()
		wheel.position = Vector3(corner.x, 0, corner.y) * 0.5
		wheel.use_as_traction = true
		wheel.use_as_steering = corner.y > 0
		wheel.suspension_stiffness = 60.0
		truck.add_child(wheel)


func _body(kind, in_3d, place, size = Vector2(20, 20)):
	var body = ClassDB.instantiate(kind + ("3D" if in_3d else "2D"))
	var shape = CollisionShape3D.new() if in_3d else CollisionShape2D.new()
	shape.shape = BoxShape3D.new() if in_3d else RectangleShape2D.new()
	shape.shape.size = Vector3(size.x, size.y, size.x) / 100.0 if in_3d else size
	body.add_child(shape)
	body.position = _vector(place, in_3d)
	add_child(body)
	_probes.append(body)
	return body


func _vector(pixels, in_3d):
	return Vector3(pixels.x, -pixels.y, 0) / 100.0 if in_3d else pixels
