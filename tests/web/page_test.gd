# run: web live
extends "res://tests/support/suite.gd"
## What only a browser does to a game.

var page = JavaScriptBridge


func test_comfort_settings_survive_a_reload():
	if not page.eval("sessionStorage.getItem('reloaded')"):
		var panel = add(load("res://addons/heft/ui/comfort_panel.tscn").instantiate())
		panel.get_node("Shake").value = 0.25
		panel.get_node("Flash").value = 0.0
		await get_tree().create_timer(1.0).timeout
		page.eval("sessionStorage.setItem('reloaded', 'yes')")
		print("@reload")
		await get_tree().create_timer(60.0).timeout
	equal([Heft.shake_strength, Heft.flash_strength, Heft.freeze_strength], [0.25, 0.0, 1.0])


func test_a_tab_that_is_hidden_mid_freeze_comes_back_right():
	Engine.max_fps = 60
	Heft.max_freeze_duration = 2.0
	page.eval("document.onvisibilitychange = () => window.changes = (window.changes ?? 0) + 1")
	var shake = shaker(false, {decay = 0.4})
	var pivot = add(StaticBody2D.new())
	var bob = boxed(RigidBody2D.new(), Vector2.ONE * 8, {position = Vector2(100, 0)})
	add(PinJoint2D.new(), {node_a = pivot.get_path(), node_b = bob.get_path()})
	await ticks(10)
	Heft.freeze(2.0)
	shake.add_trauma(1.0)
	await frames(3)
	var frozen_at = bob.position
	print("@hide 4")
	while page.eval("window.changes ?? 0") < 2:
		await frames(1)
	await frames(2)
	check(Heft.is_frozen() and shake.trauma > 0.0, "the time away does not count")
	equal(bob.position, frozen_at)
	await shake.settled
	equal([Engine.time_scale, offset_of(shake.camera)], [1.0, Vector2.ZERO])
	await ticks(5)
	near(bob.position.length(), 100.0, 3.0, "the pendulum")
	check(bob.position != frozen_at, "it swings again")
