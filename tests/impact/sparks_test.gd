# run: render
# run: render interpolated fps=144
# run: render forward
extends "res://tests/support/pixels.gd"
## An impact's scene, its vibration, and a drawn hop.

const STOPS = [HeftImpact.STOP_NONE, HeftImpact.STOP_HIT_STOP, HeftImpact.STOP_FREEZE]


func _enter_tree():
	Heft.hit_stop_budget = 1.0


func test_particles_start_with_the_hit_and_keep_their_speed_through_any_stop():
	flat_camera()
	for kind in ["CPUParticles2D", "GPUParticles2D", "CPUParticles3D", "GPUParticles3D"]:
		var in_3d = kind.ends_with("3D")
		for stop in STOPS:
			var victim = add(Node3D.new() if in_3d else Node2D.new())
			var impact = bare_impact({scene = _spark(kind), stop_mode = stop, stop_duration = 0.3})
			var where = {at = Vector3(3, 0, 0), direction = Vector3.LEFT}
			impact.play_with(
				victim, where if in_3d else {at = Vector2(220, 120), direction = Vector2.LEFT}
			)
			victim.free()
			var what = "%s in stop %d" % [kind, stop]
			if kind.begins_with("GPU") and not "forward" in words:
				# Compatibility draws any GPU particles a frame late.
				await shot()
			near((await find(Color.RED)).centre, Vector2(218, 120), 5.0, what)
			await seconds(0.25)
			near((await find(Color.RED)).centre, Vector2(170, 120), 9.0, what)
			await seconds(0.25)
			near((await find(Color.RED)).centre, Vector2(120, 120), 12.0, what)
			await _ends(0.8)


func test_animations_and_sprites_keep_their_speed_through_any_stop():
	var root = Node2D.new()
	var animation = add(Animation.new(), {length = 2.0}, null)
	var library = AnimationLibrary.new()
	library.add_animation("burst", animation)
	var player = add(AnimationPlayer.new(), {name = "Player", autoplay = "burst"}, root)
	player.add_animation_library("", library)
	var pictures = SpriteFrames.new()
	pictures.set_animation_speed("default", 20.0)
	for frame in 20:
		pictures.add_frame("default", texture(Color.RED))
	add(AnimatedSprite2D.new(), {name = "Sprite", sprite_frames = pictures}, root)
	var scene = _pack(root)
	for stop in STOPS:
		bare_impact({scene = scene, stop_mode = stop, stop_duration = 0.6}).play(add(Node2D.new()))
		await seconds(0.5)
		var burst = _bursts()[0]
		near(burst.get_node("Player").current_animation_position, 0.5, 0.04)
		near(burst.get_node("Sprite").frame, 9.5, 0.5)
		await seconds(1.4)
		await _ends(0.4)


func test_a_scene_may_stage_its_own_emitters_and_free_itself_in_a_freeze():
	var root = Node2D.new()
	add(CPUParticles2D.new(), {name = "Smoke", emitting = false}, root)
	var animation = Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_METHOD), "Smoke")
	animation.track_insert_key(0, 0.2, {"method": &"restart", "args": []})
	var library = AnimationLibrary.new()
	library.add_animation("burst", animation)
	add(AnimationPlayer.new(), {autoplay = "burst"}, root).add_animation_library("", library)
	var pictures = SpriteFrames.new()
	for frame in 2:
		pictures.add_frame("default", texture(Color.RED))
	var flare = add(AnimatedSprite2D.new(), {sprite_frames = pictures}, root)
	pictures.set_animation_loop("default", false)
	flare.animation_finished.connect(root.queue_free, CONNECT_PERSIST)
	bare_impact({scene = _pack(root), stop_mode = 1, stop_duration = 1.0}).play(add(Node2D.new()))
	for is_emitting in [false, true]:
		await seconds(0.15)
		equal(_bursts()[0].get_node("Smoke").emitting, is_emitting)
	await _ends(0.2)


func test_it_waits_for_a_pause_is_capped_and_ends_with_the_scene():
	var impact = bare_impact({scene = _spark("CPUParticles2D"), scene_lifetime = 0.2})
	var victim = add(Node2D.new(), {z_index = 7}, current_scene())
	impact.play(victim)
	await frames(1)
	equal(_bursts()[0].z_index, 7)
	get_tree().paused = true
	await seconds(0.5)
	get_tree().paused = false
	await _ends(0.25)
	for frame in 2:
		for hit in 100:
			impact.play(victim)
		await frames(2)
		equal(_bursts().size(), 64)
	change_scene()
	await frames(3)
	equal(_bursts(), [])


func test_a_scene_for_the_other_dimension_is_refused_with_the_whole_hit():
	var shake = shaker()
	for scene in [_spark("CPUParticles3D"), PackedScene.new()]:
		expect_message("HeftImpact.play()*scene is PackedScene*Node2D or Control")
		bare_impact({scene = scene, trauma = 0.5}).play(add(Node2D.new()))
	equal(shake.trauma, 0.0)


func test_the_victim_vibrates_if_the_impact_says_so_or_in_place_of_a_stop():
	var victim = sprite(Color.RED, {position = CENTRE})
	var before = await shot()
	for case in [[0.0, false, 0.0], [6.0, false, 6.0], [0.0, true, 4.0]]:
		await frames(1)
		Heft.cosmetic_only = case[1]
		bare_impact({stop_mode = HeftImpact.STOP_HOLD, vibration = case[0]}).play(victim)
		near((await find(Color.RED)).centre, CENTRE + Vector2(case[2], 0), 0.5)
		await ends_as(before)


func test_what_has_no_gravity_is_drawn_hopping_after_the_stop():
	var victim = sprite(Color.RED, {position = CENTRE})
	var before = await shot()
	bare_impact({launch_height = 60.0, stop_mode = 3, stop_duration = 0.2}).play(victim)
	await seconds(0.15)
	near((await find(Color.RED)).centre, CENTRE, 1.0)
	await seconds(0.2)
	near((await find(Color.RED)).centre, CENTRE + Vector2.UP * 60, 4.0)
	await ends_as(before)


func test_a_scene_stays_until_its_sub_emitter_has_played():
	var shells = add(GPUParticles2D.new(), {lifetime = 1.0, explosiveness = 1.0}, null)
	add(GPUParticles2D.new(), {name = "Embers", lifetime = 1.5, explosiveness = 1.0}, shells)
	shells.get_child(0).owner = shells
	shells.set("sub_emitter", ^"Embers")
	var scene = PackedScene.new()
	scene.pack(shells)
	shells.free()
	if RenderingServer.get_rendering_device() == null:
		expect_message("sub-emitters")
	bare_impact({scene = scene}).play(add(Node2D.new()))
	await seconds(2.4)
	check(get_tree().root.find_child("Embers", true, false) != null)
	await seconds(0.4)
	equal(get_tree().root.find_child("Embers", true, false), null)


func _ends(within):
	equal(_bursts().size(), 1)
	await seconds(within)
	equal(_bursts(), [], "it cleans up")


func _bursts():
	return get_tree().get_nodes_in_group("burst")


## One red particle that flies forward at 200 pixels a second.
## As the editor saves it, it is not emitting.
func _spark(kind):
	var in_3d = kind.ends_with("3D")
	var speed = 10.0 if in_3d else 200.0
	var node = add(
		ClassDB.instantiate(kind), {amount = 1, emitting = false, explosiveness = 1.0}, null
	)
	var flight = node
	if kind.begins_with("GPU"):
		flight = ParticleProcessMaterial.new()
		node.process_material = flight
	var forward = Vector3.FORWARD if in_3d else Vector3.RIGHT if flight != node else Vector2.RIGHT
	add(
		flight,
		{
			direction = forward,
			spread = 0.0,
			gravity = forward * 0,
			initial_velocity_max = speed,
			initial_velocity_min = speed
		},
		null
	)
	if in_3d:
		var model = cube(Color.RED, {}, null)
		node.set("mesh" if flight == node else "draw_pass_1", model.mesh)
		model.free()
	else:
		node.texture = texture(Color.RED)
	return _pack(node)


func _pack(root):
	var scene = PackedScene.new()
	root.add_to_group("burst", true)
	for child in root.get_children():
		child.owner = root
	scene.pack(root)
	root.free()
	return scene
