extends Node
## Plays a little of each demo scene, for `cargo xtask record`.

var _scene: Node


func _ready() -> void:
	await _open("fight_2d", 0.0)
	_scene.get_node("Arena/Camera").zoom = Vector2(1.6, 1.6)
	await _wait(0.3)
	for blow: int in 2:
		_scene.strike(_scene.light, 12)
		await _wait(0.35)
	_scene.strike(_scene.heavy, 48)
	await _wait(0.9)

	await _open("bridge_side", 0.1)
	await _hold(&"right", 1.0)
	_scene.get_node("Player").jump()
	await _wait(1.4)
	_scene.cut_or_repair()
	await _wait(0.9)

	await _open("bridge_top_down", 0.0)
	await _hold(&"down", 1.1)
	await _hold(&"left", 0.65)
	await _wait(0.5)

	await _open("fight_3d", 0.5)
	_scene.explode()
	await _wait(0.9)
	get_tree().quit()


func _open(scene_name: String, seconds: float) -> void:
	if _scene:
		_scene.free()
	_scene = load("res://demo/%s.tscn" % scene_name).instantiate()
	add_child(_scene)
	_scene.get_node("Hud").hide()
	await _wait(seconds)


func _hold(action: StringName, seconds: float) -> void:
	Input.action_press(action)
	await _wait(seconds)
	Input.action_release(action)


func _wait(seconds: float) -> void:
	await get_tree().create_timer(seconds, true, false, true).timeout
