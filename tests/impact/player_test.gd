# run: render
# run: render interpolated 120hz
extends "res://tests/support/pixels.gd"
## HeftPlayer, and the `changed` signal of the resources.


func test_body_entered_gives_the_direction_in_2d_and_3d():
	for in_3d in [false, true]:
		var suffix = "3D" if in_3d else "2D"
		var unit = Vector3.ONE if in_3d else Vector2.ONE * 64
		var enemy = boxed(ClassDB.instantiate("Area" + suffix), unit)
		var player = add(HeftPlayer.new(), {impact = HeftImpact.new(), strength = 2.0}, enemy)
		var heard = record(player, ["played"])
		enemy.body_entered.connect(player.play_from)
		var shot_body = boxed(ClassDB.instantiate("CharacterBody" + suffix), unit)
		shot_body.position.x = unit.x / 2
		await seconds(0.5)
		equal(heard, ["played"])
		near(enemy.position.x, -unit.x, 1e-3)


func test_a_method_track_plays_it_on_a_chosen_target():
	var target = add(Node2D.new())
	var player = add(HeftPlayer.new(), {name = "Hit", impact = preset("light"), target = target})
	var heard = record(player, ["played"])
	var animation = Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_METHOD), "Hit")
	animation.track_insert_key(0, 0.1, {"method": &"play", "args": []})
	animation.track_insert_key(0, 0.3, {"method": &"play_from", "args": [Vector2.UP]})
	var library = AnimationLibrary.new()
	library.add_animation("swing", animation)
	var animator = add(AnimationPlayer.new())
	animator.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	animator.add_animation_library("", library)
	animator.play("swing")
	await seconds(1)
	equal(heard, ["played", "played"])
	near(target.position, Vector2(0, 24))


func test_only_the_art_flashes_and_the_whole_target_is_knocked():
	var enemy = add(Node2D.new(), {position = CENTRE})
	Heft.shake_strength = 0.0
	var art = sprite(Color.RED, {}, enemy)
	sprite(Color.BLUE, {position = Vector2(0, 40)}, enemy)
	add(HeftPlayer.new(), {impact = HeftImpact.new(), art = art, text = "Ow"}, enemy).play_from(
		Vector2(0, 120)
	)
	var image = await shot()
	equal([blob(image, Color.RED).count, blob(image, Color.BLUE).count], [0, 400])
	equal(numbers().map(func(label): return label.text), ["Ow"])
	await seconds(0.5)
	near(enemy.position, CENTRE + Vector2(32, 0))


func test_play_on_ready_waits_until_the_scene_has_been_placed():
	var blast = add(Node2D.new(), {}, null)
	add(HeftPlayer.new(), {impact = HeftImpact.new(), play_on_ready = true}, blast)
	var places = []
	var hear = func(_impact, _victim, details): places.append(details.at)
	Heft.impact_played.connect(hear)
	add(blast).position = Vector2(70, 0)
	add(blast.duplicate()).free()
	await frames(2)
	Heft.impact_played.disconnect(hear)
	equal(places, [Vector2(70, 0)])


func test_what_is_missing_is_named_and_nothing_is_played():
	var player = add(HeftPlayer.new(), {name = "Hit"})
	var heard = record(player, ["played"])
	expect_message("play() on HeftPlayer*Hit*impact is empty*Give it a HeftImpact")
	player.play()
	player.impact = HeftImpact.new()
	expect_message("Hit*target is a Node*Pass a Node2D")
	player.play()
	player.target = add(Node2D.new())
	for from in [add(Node3D.new()), Vector3.ONE, Vector2(NAN, 0), null]:
		expect_message("play_from() on HeftPlayer*from is *Use a")
		player.play_from(from)
	player.target.free()
	expect_message("Hit*target is missing")
	player.play()
	equal([heard, Heft.is_frozen(), player.target], [[], false, null])


func test_a_handler_of_played_may_free_the_enemy():
	var enemy = add(Node2D.new())
	var player = add(HeftPlayer.new(), {impact = HeftImpact.new()}, enemy)
	player.played.connect(enemy.queue_free)
	player.play()
	await frames(2)
	check(not is_instance_valid(enemy))


func test_every_resource_emits_changed_once_for_each_change():
	for resource in RESOURCES.map(ClassDB.instantiate):
		var heard = record(resource, ["changed"])
		var count = 0
		for property in ClassDB.class_get_property_list(resource.get_class(), true):
			var value = resource.get(property.name)
			if value is float or value is bool:
				resource.set(property.name, value)
				resource.set(property.name, not value if value is bool else 0.123)
				count += 1
		equal(heard.size(), count)


func test_a_damage_signal_shows_its_damage_and_finished_comes_once_all_is_over():
	var enemy = add(Node2D.new(), {position = CENTRE})
	var player = add(HeftPlayer.new(), {impact = preset("heavy"), strength = 0.5}, enemy)
	var heard = record(player, ["played", "finished"])
	enemy.add_user_signal("damaged")
	enemy.connect("damaged", player.play_with)
	enemy.emit_signal("damaged", 17)
	await frames(2)
	player.play_with({direction = Vector2.RIGHT, strength = 2.0})
	equal(numbers().map(func(label): return label.text), ["17"])
	await player.finished
	near(enemy.position.x, CENTRE.x + 90, 0.01)
	await seconds(1)
	equal(heard, ["played", "played", "finished"])
