extends Node
## Hits the punching bag twice and prints what happens, for a machine with no display.

const PunchingBag := preload("res://demo/punching_bag.gd")

@onready var _bag: PunchingBag = $PunchingBag
@onready var _shake: ScreenShake2D = $PunchingBag/Camera2D/ScreenShake2D


func _ready() -> void:
	await get_tree().process_frame
	for heavy: bool in [false, true]:
		print(
			(
				"\nA %s hit\nframe  time scale  trauma    camera offset    roll"
				% ("heavy" if heavy else "light")
			)
		)
		_bag.hit(heavy)
		var frame: int = 0
		while _shake.trauma > 0.0:
			await get_tree().process_frame
			frame += 1
			if frame <= 10 or frame % 5 == 0 or _shake.trauma == 0.0:
				_report(frame)
	get_tree().quit()


func _report(frame: int) -> void:
	var camera: Camera2D = _shake.camera
	var values: Array = [
		frame,
		Engine.time_scale,
		_shake.trauma,
		camera.offset.x,
		camera.offset.y,
		camera.rotation_degrees
	]
	print("%5d  %10.2f  %6.2f  %7.2f %7.2f  %5.2f°" % values)
