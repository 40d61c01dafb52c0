extends Node
## Plays two hits and prints what happens, for a machine with no display.

@onready var _shake: ScreenShake2D = $Camera2D/ScreenShake2D
@onready var _hit_stop: HitStop = $HitStop


func _ready() -> void:
	await get_tree().process_frame
	for heavy: bool in [false, true]:
		print(
			(
				"\nA %s hit\nframe  time scale  trauma    camera offset    roll"
				% ("heavy" if heavy else "light")
			)
		)
		_shake.add_trauma(0.9 if heavy else 0.45)
		_hit_stop.freeze(0.12 if heavy else 0.05)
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
