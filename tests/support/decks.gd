extends "res://tests/support/bridges.gd"
## Scenery for tests that run on a side-view Bridge2D, and with the word `3d` on a Bridge3D.
## Distances are in pixels with y down. In 3D a pixel is 2 cm, and the bridge runs along x.

const Platformer3D = preload("res://tests/support/platformer_3d.gd")
const METRES = 0.02
const LENGTH = 384.0
const DEPTH = 16.0

var _ticks_before = hertz()


func _enter_tree():
	for word in words:
		if word.begins_with("hz="):
			Engine.physics_ticks_per_second = word.to_int()


func _exit_tree():
	Engine.physics_ticks_per_second = _ticks_before


func in_3d():
	return "3d" in words


func point(x, y):
	return Vector3(x, -y, 0) * METRES if in_3d() else Vector2(x, y)


func pixels(place):
	return Vector2(place.x, -place.y) / METRES if in_3d() else place


## How fast the stock controller runs.
func pace():
	return 5.0 / METRES if in_3d() else 300.0


func level():
	return add(Node3D.new() if in_3d() else Node2D.new())


## A bridge of 16 planks whose deck follows them, between two banks. Properties have their 3D names.
func gorge(properties = {}, parent = self):
	var bridge = Bridge3D.new() if in_3d() else add(Bridge2D.new(), SIDE, null)
	var all = properties.merged({depth = DEPTH, rest_sag = 0.0, roundness = 0.0, plank_count = 16})
	for key in all:
		var scaled = all[key] * METRES if in_3d() and key in ["depth", "rest_sag"] else all[key]
		add(bridge, {key if key in bridge else "side_" + key: scaled}, null)
	if in_3d():
		bridge.end_point = point(LENGTH, 0)
	else:
		bridge.side_collider_follows = properties.get("collider_follows", true)
	for x in [-200, LENGTH + 200]:
		block(Vector2(x, 50), Vector2(400, 100), parent)
	return add(bridge, {}, parent)


func block(centre, size, parent = self):
	var body = StaticBody3D.new() if in_3d() else StaticBody2D.new()
	return boxed(body, _size(size, 200), {position = point(centre.x, centre.y)}, parent)


## A crate of 20 px, placed by the middle of its bottom.
func crate(x, y, parent = self):
	var body = RigidBody3D.new() if in_3d() else RigidBody2D.new()
	return boxed(body, _size(Vector2(20, 20), 20), {position = point(x, y - 10)}, parent)


## A stock controller of 20 × 40 px, whose origin is at its feet.
func hero(x, y, capsule = false, parent = self):
	if not in_3d():
		return player(Vector2(x, y), capsule, parent)
	var shape = (
		add(CapsuleShape3D.new(), {radius = 10 * METRES, height = 40 * METRES}, null)
		if capsule
		else add(BoxShape3D.new(), {size = _size(Vector2(20, 40), 20)}, null)
	)
	var body = add(Platformer3D.new(), {position = point(x, y)}, null)
	add(CollisionShape3D.new(), {shape = shape, position = point(0, -20)}, body)
	return add(body, {}, parent)


func standing_hero(x, y = 0, capsule = false, parent = self):
	var body = hero(x, y - 1, capsule, parent)
	await ticks_at_60(40)
	body.airborne_ticks = 0
	return body


func rider_on(body, properties = {}):
	return add(BridgeRider3D.new() if in_3d() else BridgeRider.new(), properties, body)


## The middle of a plank's top, as drawn.
func top_of(bridge, index):
	if not in_3d():
		return bridge.get_planks()[index].global_position
	return pixels(bridge.get_plank_transform(index) * (Vector3.UP * bridge.plank_thickness / 2))


func load_plank(bridge, index, weight):
	if in_3d():
		bridge.set_plank_load(index, weight)
	else:
		bridge.get_planks()[index].set_load(weight)


func _size(size, depth):
	return Vector3(size.x, size.y, depth) * METRES if in_3d() else size
