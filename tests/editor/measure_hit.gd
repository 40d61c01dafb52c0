extends SceneTree
## For preview_test.gd: plays a preset as a game does, and prints the frames of each part.


func _initialize():
	var camera = Camera2D.new()
	var victim = Node2D.new()
	root.add_child(camera)
	root.add_child(victim)
	for frame in 3:
		await process_frame
	var impact = load("res://addons/heft/presets/%s.tres" % OS.get_cmdline_user_args()[0])
	impact.play_from(victim, Vector2.LEFT, 1.0, 12)
	var seen = {}
	var place = victim.position
	for frame in 120:
		var speed = Engine.time_scale if frame else 1.0
		# After Heft has advanced this frame's effects, and before it counts the frame.
		await create_timer(0.0).timeout
		var labels = root.find_children("", "Label", true, false)
		var parts = {
			"Shake": Heft.sample_shake(camera)[0] != Vector2.ZERO,
			"Zoom": Heft.sample_zoom(camera) != 1.0,
			"Stop": speed < 0.01,
			"Slow motion": speed >= 0.01 and speed < 1.0,
			"Knock": victim.position != place,
			"Number": labels.any(func(label): return label.is_visible_in_tree()),
			"Rumble": Input.get_joy_vibration_strength(0).x > 0.0,
		}
		for part in parts.keys().filter(func(key): return parts[key]):
			seen[part] = seen.get(part, []) + [frame]
		place = victim.position
		await process_frame
	for part in seen:
		print("%s: %d to %d" % [part, seen[part][0], seen[part][-1]])
	quit()
