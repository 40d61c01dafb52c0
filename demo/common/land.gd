@tool
extends StaticBody2D
## A solid block of grassy ground.

@export var area: Rect2


func _ready() -> void:
	var box := RectangleShape2D.new()
	box.size = area.size
	var shape := CollisionShape2D.new()
	shape.shape = box
	shape.position = area.get_center()
	add_child(shape)


func _draw() -> void:
	draw_rect(area, Color("262347"))
	for stone: int in int(area.get_area() / 5000.0):
		var spot := Vector2(fmod(stone * 0.618, 1.0), fmod(stone * 0.377, 1.0))
		var corner := area.position + Vector2(6, 26) + spot * (area.size - Vector2(36, 36))
		draw_rect(Rect2(corner, Vector2(12 + stone % 3 * 6, 6)), Color("322e5a"))
	draw_rect(Rect2(area.position, Vector2(area.size.x, 14)), Color("2f8f5b"))
	draw_rect(Rect2(area.position, Vector2(area.size.x, 5)), Color("6fd08c"))
