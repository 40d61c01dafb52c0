extends "res://tests/support/pixels.gd"
## Scenery for the bridge suites.

const Platformer = preload("res://tests/support/platformer.gd")
const SIDE = {view = Bridge2D.VIEW_SIDE, end_point = Vector2(384, 0), side_collider_follows = false}


## Planks one below another, 8 px apart, under a new parent.
func column(count, properties = {}, parent = self):
	var holder = add(Node2D.new(), {}, parent)
	return range(count).map(
		func(at):
			return add(
				BridgePlank.new(), properties.merged({position = Vector2(0, 8 * at)}), holder
			)
	)


func rider_at(point, properties = {}, parent = self):
	return add(BridgeRider.new(), properties.merged({position = point}), parent)


## A side-view bridge with a bank at each end.
func crossing(properties = {}, parent = self):
	var bridge = add(Bridge2D.new(), properties.merged(SIDE), parent)
	for centre in [Vector2(-200, 50), bridge.end_point + Vector2(200, 50)]:
		boxed(StaticBody2D.new(), Vector2(400, 100), {position = centre}, parent)
	return bridge


## A stock controller whose origin is at its feet.
func player(feet, capsule = false, parent = self):
	var shape = (
		add(CapsuleShape2D.new(), {radius = 10, height = 40}, null)
		if capsule
		else add(RectangleShape2D.new(), {size = Vector2(20, 40)}, null)
	)
	var body = add(Platformer.new(), {position = feet}, null)
	add(CollisionShape2D.new(), {shape = shape, position = Vector2(0, -20)}, body)
	return add(body, {}, parent)


func sinks(planks):
	return planks.map(func(plank): return plank.sink)


func total_sink(planks):
	return sinks(planks).reduce(func(sum, sink): return sum + sink)
