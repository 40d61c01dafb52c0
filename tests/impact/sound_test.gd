# run: live
extends "res://tests/support/suite.gd"
## An impact's sound. It plays on the real clock, so every bound holds however slow the machine is.


func _enter_tree():
	Engine.max_fps = 60


func test_it_starts_in_the_frame_of_the_hit_at_the_contact_and_outlives_the_victim():
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Hits")
	add(Camera3D.new())
	for in_3d in [false, true]:
		await frames(1)
		var at = Vector3(1, 2, -3) if in_3d else Vector2(10, 20)
		var victim = add(Node3D.new() if in_3d else Node2D.new())
		var parts = {sound = _tone(0.6), sound_bus = &"Hits", sound_volume_db = -3.0, stop_mode = 1}
		bare_impact(parts.merged({stop_duration = 1.0})).play_with(victim, {at = at})
		victim.free()
		await get_tree().create_timer(0.0).timeout
		var player = _players()[0]
		equal(player.get_class(), "AudioStreamPlayer3D" if in_3d else "AudioStreamPlayer2D")
		equal([player.global_position, player.bus, player.volume_db], [at, &"Hits", -3.0])
		check(player.playing and player.has_stream_playback() and time_scale() == 0.0)
		await _silence()
	AudioServer.remove_bus(1)


func test_the_pitch_varies_and_the_voices_are_capped():
	var impact = bare_impact({sound = _tone(20.0), sound_voices = 3, sound_pitch_variation = 0.25})
	var victim = add(Node2D.new())
	var pitches = {}
	seed(5)
	var next = randi()
	seed(5)
	for hit in 8:
		for pellet in 5:
			impact.play(victim)
		await frames(1)
		equal(_players().size(), mini(hit + 1, 3))
		pitches[_players()[-1].pitch_scale] = true
	equal([pitches.size(), randi()], [8, next])
	check(pitches.keys().all(func(pitch): return pitch >= 0.8 and pitch <= 1.25))
	_players().map(func(player): player.stop())
	await _silence()


func test_it_waits_for_a_pause_unless_it_began_in_it():
	var victim = add(Node2D.new())
	bare_impact({sound = _tone(0.8)}).play(victim)
	await frames(1)
	get_tree().paused = true
	bare_impact({sound = _tone(0.8)}).play(victim)
	await frames(1)
	equal(_players().map(func(player): return player.stream_paused), [true, false])
	get_tree().paused = false
	await _silence()


func test_it_waits_for_a_pause_that_began_in_the_frame_of_the_hit():
	for parent in [self, add(CanvasLayer.new())]:
		bare_impact({sound = _tone(0.8)}).play(add(Node2D.new(), {}, parent))
		get_tree().paused = true
		await frames(2)
		check(_players()[0].stream_paused, parent.get_class())
		get_tree().paused = false
		await _silence()


func test_a_hud_or_a_deaf_viewport_plays_it_with_no_position_and_a_loop_ends():
	var tone = _tone(0.3)
	tone.loop_mode = AudioStreamWAV.LOOP_FORWARD
	tone.loop_end = tone.data.size()
	for parent in [add(CanvasLayer.new()), add(SubViewport.new())]:
		bare_impact({sound = tone}).play(add(Node2D.new(), {}, parent))
		await frames(1)
		equal(_players().map(func(player): return player.get_class()), ["AudioStreamPlayer"])
		await _silence()


func test_of_a_frames_hits_the_nearest_plays_and_one_out_of_earshot_takes_no_voice():
	add(Camera2D.new())
	var impact = bare_impact({sound = _tone(0.5), sound_voices = 1})
	var victims = [400, 10, 9000].map(func(x): return add(Node2D.new(), {position = Vector2(x, 0)}))
	for victim in victims:
		impact.play(victim)
	await frames(1)
	impact.play(victims[2])
	await get_tree().create_timer(0.0).timeout
	equal(_players().map(func(player): return player.position.x), [10.0])
	await _silence()


func test_the_same_picture_sounds_the_same_under_any_camera():
	var impact = bare_impact({sound = _tone(0.2)})
	var shares = []
	for zoom in [0.1, 4.0]:
		var camera = add(Camera2D.new(), {zoom = Vector2.ONE * zoom})
		impact.play(add(Node2D.new(), {position = Vector2(20 / zoom, 0)}))
		await get_tree().create_timer(0.0).timeout
		shares.append(_players()[0].position.x / _players()[0].max_distance)
		await _silence()
		camera.free()
	near(shares[0], shares[1])
	var distances = []
	for lens in [
		{position = Vector3.BACK * 5.0 / tan(deg_to_rad(37.5))},
		{position = Vector3.BACK * 5.0 / tan(deg_to_rad(2.0)), fov = 4.0},
		{position = Vector3.BACK * 300, projection = Camera3D.PROJECTION_ORTHOGONAL, size = 10.0}
	]:
		var camera = add(Camera3D.new(), lens)
		impact.play(add(Node3D.new()))
		await get_tree().create_timer(0.0).timeout
		distances.append(_players()[0].position.distance_to(camera.position))
		await _silence()
		camera.free()
		near(distances[-1], distances[0], 0.01)


func _silence():
	var deadline = Time.get_ticks_msec() + 20000
	while _players() and Time.get_ticks_msec() < deadline:
		await frames(1)
	equal(_players(), [], "it cleans up")
	# The mixer lets go of a stream a little later.
	await get_tree().create_timer(0.3, true, false, true).timeout


func _players():
	var all = get_tree().root.find_children("*", "", true, false)
	return all.filter(func(node): return node.get_class().begins_with("AudioStreamPlayer"))


func _tone(duration):
	var data = PackedByteArray()
	data.resize(roundi(8000 * duration))
	return add(AudioStreamWAV.new(), {mix_rate = 8000, data = data}, null)
