extends Node
## Plays a little of each demo scene, for `cargo xtask record`.

var _scene: Node


func _ready() -> void:
	await _open("fight", 0.0)
	_scene.get_node("Camera").set_process(false)
	_scene.get_node("Camera").zoom = Vector2(1.35, 1.35)
	_scene.get_node("Camera").position.y = -5.0
	_scene.start_wave(2)
	await _hold(&"right", 0.05)
	await _wait(0.75)
	for blow: int in 3:
		_scene.hero.swing()
		await _wait(0.33)
	_scene.finish()
	await _wait(1.4)

	await _open("playground", 0.2)
	_scene.tricks.play_preset("parry")
	await _wait(1.1)
	_scene.tricks.play_preset("blast")
	await _wait(0.9)

	await _open("range", 0.1)
	_scene.next_gun()
	for shot: int in 6:
		_scene.fire()
		await _wait(0.1)
	_scene.next_gun()
	await _wait(0.2)
	_scene.fire()
	await _wait(0.5)

	await _open("bridge_side", 0.1)
	await _hold(&"right", 1.0)
	_scene.get_node("Player").jump()
	await _wait(1.4)
	_scene.cut_or_repair()
	await _wait(0.9)

	await _open("gorge", 0.1)
	await _hold(&"up", 1.4)
	_scene.get_node("Player").jump()
	await _wait(0.85)
	_scene.cut_or_repair()
	await _wait(0.65)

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
