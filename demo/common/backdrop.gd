extends Node2D
## A dusk sky and three ranges of hills, on parallax layers.

const SKY: Array[Color] = [
	Color("2b2a55"), Color("4a3a70"), Color("7d4a7c"), Color("c2647a"), Color("f0966e")
]
const HILLS: Array[Color] = [Color("8a4f7d"), Color("5d4175"), Color("3a3362")]


func _ready() -> void:
	for band: int in SKY.size():
		_add_ridge(SKY[band], -700.0 if band == 0 else -260.0 + 62.0 * band, 5.0, 0.1)
	var sun := Polygon2D.new()
	sun.color = Color("ffd98a")
	sun.polygon = range(48).map(
		func(at: int) -> Vector2: return Vector2(-170, 0) + Vector2(62, 0).rotated(TAU * at / 48)
	)
	get_child(-1).add_child(sun)
	for ridge: int in HILLS.size():
		_add_ridge(HILLS[ridge], 30.0 + 45.0 * ridge, 26.0, 0.3 + 0.2 * ridge)


func _add_ridge(color: Color, height: float, swell: float, scroll: float) -> void:
	var points := PackedVector2Array([Vector2(900, 700), Vector2(-900, 700)])
	for x: int in range(-900, 901, 20):
		points.append(
			Vector2(x, height + swell * (sin(x * 0.007 + height) + 0.5 * sin(x * 0.019 - height)))
		)
	var shape := Polygon2D.new()
	shape.color = color
	shape.polygon = points
	var layer := Parallax2D.new()
	layer.scroll_scale = Vector2(scroll, scroll)
	# Lines the layer up with the world when the camera is at the origin.
	layer.scroll_offset = get_viewport_rect().size / 2.0 * (1.0 - scroll)
	layer.add_child(shape)
	add_child(layer)
