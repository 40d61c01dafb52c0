extends Node2D


func _ready():
	add_child(load("res://addons/heft/ui/comfort_panel.tscn").instantiate())
	Heft.warm_up()
	$Camera2D/ScreenShake2D.add_trauma(0.9)
	$HitStop.freeze(0.1)
	for frame in 3:
		await get_tree().process_frame
	var hit = Engine.time_scale == 0.0 and $Camera2D.offset != Vector2.ZERO
	load("res://addons/heft/presets/heavy.tres").play($BridgeRider, 1.0, "7")
	await $Camera2D/ScreenShake2D.settled
	Heft.shake(self, 0.3)
	await $Camera2D/ScreenShake2D.settled
	var rested = Engine.time_scale == 1.0 and $Camera2D.offset == Vector2.ZERO
	print("Heft works." if hit and rested and $BridgeRider.sink > 0.0 else "Something is wrong.")
	print("@done")
	get_tree().quit()
