extends Node2D
## Two banks and the water between them, from above.

var _flow: float = 0.0


func _process(delta: float) -> void:
	_flow += 14.0 * delta
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(-400, -300, 800, 600), Color("58b579"))
	draw_rect(Rect2(-24, -300, 48, 600), Color("d9b27c"))
	draw_rect(Rect2(-400, -68, 800, 138), Color("5a3d33"))
	draw_rect(Rect2(-400, -54, 800, 122), Color("2f6fb5"))
	for wave: int in 60:
		var start := Vector2(
			fmod(wave * 97.0 + _flow, 600.0) - 300.0, fmod(wave * 43.0, 110.0) - 48.0
		)
		draw_rect(Rect2(start, Vector2(8 + wave % 4 * 4, 1.5)), Color("6aa6e0"))
	draw_rect(Rect2(-32, -54, 76, 122), Color("24518c"))
