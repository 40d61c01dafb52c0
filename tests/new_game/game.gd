extends Node2D

## Whether any frame has been both frozen and shaken. In a browser, frames take real time.
var hit = false


func _ready():
	add_child(load("res://addons/heft/ui/comfort_panel.tscn").instantiate())
	# An export template may lack a class that a preset holds.
	for file in DirAccess.get_files_at("res://addons/heft/presets"):
		load("res://addons/heft/presets/" + file.trim_suffix(".remap"))
	Heft.warm_up()
	$Camera2D/ScreenShake2D.add_trauma(0.9)
	$HitStop.freeze(0.3)
	await $Camera2D/ScreenShake2D.settled
	load("res://addons/heft/presets/heavy.tres").play($BridgeRider, 1.0, "7")
	Heft.shake(self, 0.3)
	await $Camera2D/ScreenShake2D.settled
	while Heft.is_frozen():
		await get_tree().process_frame
	var rested = Engine.time_scale == 1.0 and $Camera2D.offset == Vector2.ZERO
	var seen = {hit = hit, rested = rested, sank = $BridgeRider.sink > 0.0}
	print("Something is wrong: %s" % seen if false in seen.values() else "Heft works.")
	print("@done")
	get_tree().quit()


func _process(_delta):
	hit = hit or (Engine.time_scale < 1e-9 and $Camera2D.offset != Vector2.ZERO)
