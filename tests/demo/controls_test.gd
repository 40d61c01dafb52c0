# run: render
extends "res://tests/demo/playing.gd"
## The demo, played by touch alone, by keyboard alone and by gamepad alone.

const KEYS = {
	"Space": KEY_SPACE, "Esc": KEY_ESCAPE, "Up": KEY_UP, "C": KEY_C, "H": KEY_H, "Shift": KEY_SHIFT
}
const ARROWS = {
	Vector2.LEFT: [KEY_LEFT, JOY_BUTTON_DPAD_LEFT],
	Vector2.RIGHT: [KEY_RIGHT, JOY_BUTTON_DPAD_RIGHT],
	Vector2.UP: [KEY_UP, JOY_BUTTON_DPAD_UP],
	Vector2.DOWN: [KEY_DOWN, JOY_BUTTON_DPAD_DOWN],
}
## Where the middle of the round pad is.
const STICK = Vector2(78, 462)

var _kind

@onready var _hits = record(Heft, ["impact_played"])


func test_every_scene_is_played_by_touch_alone():
	await _play_every_scene(Device.Kind.TOUCH)


func test_every_scene_is_played_by_keyboard_alone():
	await _play_every_scene(Device.Kind.KEYBOARD)


func test_every_scene_is_played_by_gamepad_alone():
	await _play_every_scene(Device.Kind.GAMEPAD)


func test_a_second_finger_jumps_while_the_first_runs():
	for scene_name in ["bridge_side", "bridge_chase", "gorge", "fight"]:
		var scene = await open(scene_name)
		var player = _player(scene)
		await press(touch(Vector2(480, 200)))
		await seconds(0.5)
		await send(touch(STICK + Vector2(40, 0)), true)
		await press(touch(middle(button_named("Jump")), 1))
		check(player.velocity.x > 0.0 and not player.is_on_floor(), scene_name)
		Input.parse_input_event(add(InputEventScreenDrag.new(), {position = STICK / 2}, null))
		await frames(3)
		check(player.velocity.x < 0.0, "the finger is followed as it slides")
		await send(touch(STICK), false)
		equal(player.velocity.x, 0.0)


func test_a_pointer_that_is_held_on_the_gorge_s_bridge_leads_the_hiker_over_it():
	var scene = await open("gorge")
	var aim = func():
		var plank = scene.get_node("Bridge3D").get_plank_transform(10).origin
		return get_viewport().get_camera_3d().unproject_position(plank)
	await send(click(aim.call()), true)
	for frame in 240:
		Input.parse_input_event(add(InputEventMouseMotion.new(), {position = aim.call()}, null))
		await frames(1)
	await send(click(aim.call()), false)
	var goal = scene.get_node("Bridge3D").get_plank_transform(10).origin
	near(_player(scene).position, goal, 0.5)


func test_the_hints_name_the_device_in_use():
	var scene = await open("bridge_side")
	for row in [
		[pad(JOY_BUTTON_DPAD_DOWN), "the gamepad's stick", "Jump (A)"],
		[touch(Vector2(480, 200)), "the round pad", "Jump"],
		[key(KEY_DOWN), "the arrow keys", "Jump [Space]"],
	]:
		await press(row[0])
		check(row[1] in text_of(scene), row[1])
		equal(button_named("Jump").text, row[2])


# needs: pointer lock
func test_the_hint_says_how_to_free_a_captured_mouse():
	var scene = await open("range")
	await press(click(Vector2(480, 270)))
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)
	check("Esc" in text_of(scene))
	await press(key(KEY_ESCAPE))
	equal([Input.mouse_mode, get_tree().current_scene], [Input.MOUSE_MODE_VISIBLE, scene])


func test_the_gun_stops_when_the_focus_is_lost():
	var scene = await open("range")
	_hits.clear()
	await send(touch(middle(button_named("Fire"))), true)
	await seconds(1)
	check(_hits.size() > 2, "it fires while it is held")
	scene.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	await frames(2)
	_hits.clear()
	await seconds(1)
	equal(_hits, [])
	await send(touch(Vector2.ZERO), false)


func test_the_keyboard_and_the_gamepad_reach_every_comfort_slider():
	for kind in [Device.Kind.KEYBOARD, Device.Kind.GAMEPAD]:
		_kind = kind
		var scene = await open("menu")
		check("Comfort" in text_of(scene))
		await press(_arrow(Vector2.RIGHT))
		for part in ["shake", "freeze", "flash", "rumble", "number"]:
			await press(_arrow(Vector2.LEFT))
			check(Heft.get(part + "_strength") < 1.0, part)
			await press(_arrow(Vector2.DOWN))
		Heft.reset_comfort()
		Heft.save_comfort()


# needs: window
func test_a_phone_that_is_held_upright_shows_every_control_at_a_size_for_fingers():
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	get_window().size = Vector2i(360, 700)
	Device.kind = Device.Kind.TOUCH
	for scene_name in Menu.SCENES.values() + ["menu"]:
		var scene = await open(scene_name)
		await frames(3)
		var screen = get_viewport().get_visible_rect()
		near(screen.size.aspect(), 360.0 / 700.0, 0.01, "the picture fills the phone")
		for button in buttons(scene):
			check(screen.encloses(button.get_global_rect()), scene_name + ": " + button.text)
			check(button.size.y * 360.0 / screen.size.x >= 34.0, scene_name + ": " + button.text)
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED


func _play_every_scene(kind):
	_kind = kind
	await open("menu")
	for title in Menu.SCENES:
		await _choose(button_named(title))
		await frames(2)
		var scene = get_tree().current_scene
		equal(scene.scene_file_path, "res://demo/%s.tscn" % Menu.SCENES[title])
		await seconds(0.5)
		await call("_play_" + Menu.SCENES[title], scene)
		await _do("Menu")
		await frames(2)
		equal(get_tree().current_scene.name, &"Menu")


func _play_fight(fight):
	await _move_and_jump(fight)
	await _move(Vector2.LEFT, 0.1)
	equal(fight.hero.facing, -1.0)
	var swings = []
	fight.hero.swung.connect(swings.append)
	await _do("Strike")
	equal(swings.size(), 1)
	fight.charge = 1.0
	await _do("Finisher")
	equal(fight.charge, 0.0)
	await seconds(2)
	await _do("Dodge")
	check(fight.hero.is_dodging())
	await _do("Heft")
	check(not fight.feel.is_on)


func _play_range(scene):
	_hits.clear()
	await _do("Fire")
	check(not _hits.is_empty())
	await _do("Next gun")
	equal(scene.gun.name, &"Rifle")
	await _move(Vector2.LEFT, 0.2)
	check(scene.aim.x > 0.1)


func _play_playground(scene):
	_hits.clear()
	await _choose(button_named("Jab"))
	equal(_hits.size(), 1)
	await _choose(button_named("Time"))
	await _choose(button_named("Heavy punch"))
	check(scene.tricks.arena.shake.trauma > 0.5)
	await _choose(button_named("3D"))
	check(not scene.tricks.arena.is_3d())


func _play_bridge_side(scene):
	await _move_and_jump(scene)
	await _do("Cut")
	check(not scene.is_whole())


func _play_bridge_chase(scene):
	await _move_and_jump(scene)
	await _do("Crumble")
	await seconds(0.5)
	check(scene.get_node("Bridge2D").is_plank_broken(0))


func _play_bridge_top_down(scene):
	await _move(Vector2.DOWN, 0.8)
	check(scene.get_node("Player/BridgeRider").sink > 0.5)
	await _do("Hop")
	check(not scene.get_node("Player/BridgeRider").grounded)


func _play_gorge(scene):
	await _move_and_jump(scene)
	await _do("Wind")
	check(scene.get_node("Bridge3D").wind > 0.0)


func _move_and_jump(scene):
	var player = _player(scene)
	var start = player.position.x
	await _move(Vector2.RIGHT, 0.1)
	check(player.position.x > start and player.is_on_floor(), "a step in " + scene.name)
	await _do("Jump")
	check(not player.is_on_floor(), "a jump in " + scene.name)
	await seconds(1)


func _player(scene):
	return scene.hero if "hero" in scene else scene.get_node("Player")


func _arrow(way):
	return key(ARROWS[way][0]) if _kind == Device.Kind.KEYBOARD else pad(ARROWS[way][1])


func _move(way, duration):
	await hold(touch(STICK + 40 * way) if _kind == Device.Kind.TOUCH else _arrow(way), duration)


## Presses what the button's own caption says to press.
func _do(text):
	var button = button_named(text)
	if _kind == Device.Kind.TOUCH:
		await press(touch(middle(button)))
	elif _kind == Device.Kind.KEYBOARD:
		await press(key(KEYS[button.text.get_slice("[", 1).trim_suffix("]")]))
	else:
		await press(
			pad(Device.PAD_BUTTONS.find_key(button.text.get_slice("(", 1).trim_suffix(")")))
		)


## Taps a button, or moves the focus to it and accepts.
func _choose(button):
	if _kind == Device.Kind.TOUCH:
		await press(touch(middle(button)))
		return
	for step in 30:
		if button.has_focus():
			break
		var gap = middle(button) - middle(get_viewport().gui_get_focus_owner())
		var way = Vector2(0, signf(gap.y)) if absf(gap.y) > 5.0 else Vector2(signf(gap.x), 0)
		await press(_arrow(way))
	await press(key(KEY_SPACE) if _kind == Device.Kind.KEYBOARD else pad(JOY_BUTTON_A))
