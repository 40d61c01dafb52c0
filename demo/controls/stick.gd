extends Control
## The round pad that a finger moves with.

const RADIUS: float = 64.0
## A push this far from the middle is a full one.
const THROW: float = 40.0

var _tilt: Vector2


func _init() -> void:
	size = Vector2.ONE * 2.0 * RADIUS
	mouse_filter = MOUSE_FILTER_IGNORE


func _draw() -> void:
	draw_circle(size / 2.0, RADIUS, Color(0.11, 0.1, 0.22, 0.6))
	draw_circle(size / 2.0 + _tilt * THROW, 26.0, Color(1.0, 0.85, 0.5, 0.9))


## A thumb that is not looked at lands roughly.
func is_near(point: Vector2) -> bool:
	return get_global_rect().grow(RADIUS).has_point(point)


func tilt_to(point: Vector2) -> Vector2:
	_tilt = ((point - get_global_rect().get_center()) / THROW).limit_length()
	queue_redraw()
	return _tilt


func let_go() -> void:
	tilt_to(get_global_rect().get_center())
