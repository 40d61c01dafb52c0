extends Node2D
## The top-down rule in plain GDScript, for comparison: typed, on packed arrays, with the same
## sub-steps. It assumes one straight, even column, so it finds a rider's plank by division.

const PITCH := 8.0
const HALF_WIDTH := 16.0

var planks: Array[Node2D] = []
var riders: Array[Node2D] = []

# Padded with a plank at rest at each end.
var _sink := PackedFloat64Array()
var _side := PackedFloat64Array()
var _weight := PackedFloat64Array()
var _moment := PackedFloat64Array()


func _process(delta: float) -> void:
	var count := planks.size()
	_sink.resize(count + 2)
	_side.resize(count + 2)
	_weight.resize(count + 2)
	_moment.resize(count + 2)
	_weight.fill(0.0)
	_moment.fill(0.0)
	for rider in riders:
		var at := _plank_under(rider)
		_weight[at] += 2.5
		_moment[at] += rider.position.x / HALF_WIDTH
	var sub_steps := ceili(delta * 240.0 - 0.001)
	var blend := 1.0 - pow(0.85, 60.0 * delta / sub_steps)
	for sub_step in sub_steps:
		var sink_above := 0.0
		var side_above := 0.0
		for at in range(1, count + 1):
			var sink := _sink[at]
			var side := _side[at]
			_sink[at] = lerpf(sink, (sink_above + _sink[at + 1] + _weight[at]) / 3.0, blend)
			_side[at] = lerpf(side, (1.4 * (side_above + _side[at + 1]) + _moment[at]) / 3.0, blend)
			sink_above = sink
			side_above = side
	for at in count:
		var tilt := deg_to_rad(clampf(_side[at + 1] * 10.0, -25.0, 25.0))
		planks[at].transform = Transform2D(tilt, Vector2(0.0, at * PITCH + _sink[at + 1]))
	_lean_riders(1.0 - pow(0.9, 60.0 * delta))


func _lean_riders(blend: float) -> void:
	for rider in riders:
		var at := _plank_under(rider)
		var art: Node2D = rider.get_child(0)
		art.rotation = lerp_angle(art.rotation, _tilt(at), blend)
		art.position.y = lerpf(art.position.y, _sink[at] + rider.position.x * sin(_tilt(at)), blend)


func _plank_under(rider: Node2D) -> int:
	return clampi(roundi(rider.position.y / PITCH), 0, planks.size() - 1) + 1


func _tilt(at: int) -> float:
	return deg_to_rad(clampf(_side[at] * 10.0, -25.0, 25.0))
