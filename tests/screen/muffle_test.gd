# run: live
extends "res://tests/support/suite.gd"
## A muffle, judged by what comes out of the mixer. It waits for samples, and never for the clock.

const LOW = 220.0
const HIGH = 4410.0
const MUSIC = 2205.0
const STREAMED = {bus = &"SFX", playback_type = AudioServer.PLAYBACK_TYPE_STREAM}

var capture = AudioEffectCapture.new()
var victim = Node2D.new()
var muffle = add(HeftMuffle.new(), {duration = 0.05}, null)


func _enter_tree():
	Engine.max_fps = 60
	add_child(victim)
	AudioServer.bus_count = 4
	for at in range(1, 4):
		AudioServer.set_bus_name(at, ["SFX", "music", "Drums"][at - 1])
	AudioServer.set_bus_send(3, "music")
	AudioServer.add_bus_effect(0, capture)


func _exit_tree():
	AudioServer.remove_bus_effect(0, 0)
	AudioServer.bus_count = 1


func test_it_ducks_and_dulls_all_but_the_spared_and_then_all_is_as_it_was():
	add(Camera2D.new())
	var players = [_play(LOW, "Master"), _play(HIGH, "SFX", true), _play(MUSIC, "Drums")]
	var analyser = AudioServer.get_bus_effect_instance(0, 0)
	var before = await _levels([LOW, HIGH, MUSIC])
	muffle.sustain(victim)
	Heft.freeze(1.0)
	await frames(10)
	var during = await _levels([LOW, HIGH, MUSIC])
	between(during[0] - before[0], -14.0, -7.0, "the low tone")
	check(during[1] - before[1] < -35.0, "the high tone %s %s" % [before, during])
	near(during[2], before[2], 0.5, "the music")
	AudioServer.set_bus_volume_db(1, -6.0)
	muffle.sustain(victim, 0.0)
	await _is_over()
	var after = await _levels([LOW, HIGH, MUSIC])
	near(Vector3(after[0], after[1] + 6.0, after[2]), Vector3(before[0], before[1], before[2]), 0.5)
	equal(players.map(func(player): return player.bus), [&"Master", &"SFX", &"Drums"])
	equal(players.map(func(player): return player.get_meta_list()), [[], [], []])
	equal(AudioServer.get_bus_effect_instance(0, 0), analyser)
	await _stop(players)


# needs: sounds that go through the mixer
func test_the_hits_own_sound_is_clear_and_a_later_one_is_not():
	var player = _play(HIGH, "SFX")
	var plain = (await _levels([HIGH]))[0]
	await _stop([player])
	muffle.duration = 600.0
	var sounds = {sound_pitch_variation = 0.0, sound_bus = &"SFX"}
	var hud = add(Control.new(), {}, add(CanvasLayer.new()))
	bare_impact(sounds.merged({sound = _tone(HIGH, 60.0), effects = [muffle]})).play(hud)
	await frames(2)
	bare_impact(sounds.merged({sound = _tone(MUSIC, 60.0)})).play(hud)
	var levels = await _levels([HIGH, MUSIC])
	near(levels[0], plain, 0.5)
	check(levels[1] < plain - 20.0, str(levels))
	Heft.clear(hud)
	await _stop(get_tree().root.find_children("", "AudioStreamPlayer", false, false))


func test_slow_motion_lowers_the_pitch_of_all_but_the_spared():
	var players = [_play(HIGH, "SFX"), _play(LOW, "music")]
	AudioServer.playback_speed_scale = 1.0
	add(muffle, {duck_db = 0.0, cutoff_hz = 20500.0}, null).sustain(victim)
	Heft.slow_motion(0.25, 60.0)
	await frames(10)
	var levels = await _levels([HIGH, HIGH / 2, LOW, LOW / 2])
	check(levels[1] > levels[0] + 20.0 and levels[2] > levels[3] + 20.0, str(levels))
	equal(AudioServer.bus_count, 4)
	players[1].pitch_scale = 1.5
	AudioServer.playback_speed_scale = 0.75
	await frames(2)
	Heft.release()
	await frames(2)
	equal([AudioServer.playback_speed_scale, players[1].pitch_scale], [0.75, 1.5])
	AudioServer.playback_speed_scale = 1.0
	Heft.clear(victim)
	await _stop(players)


func test_a_copy_a_saved_scene_and_a_write_keep_the_games_own_bus():
	var players = range(3).map(func(_at): return add(AudioStreamPlayer.new(), STREAMED))
	muffle.sustain(victim)
	await frames(3)
	check(players[0].bus != &"SFX")
	var scene = PackedScene.new()
	scene.pack(players[0])
	var copy = players[0].duplicate()
	players[1].bus = &"Master"
	remove_child(players[2])
	await frames(2)
	victim.free()
	await _is_over()
	players += [add(copy), add(scene.instantiate())]
	var buses = players.map(func(player): return player.bus)
	equal(buses, [&"SFX", &"Master", &"SFX", &"SFX", &"SFX"])
	check(players.all(func(player): return player.get_meta_list().is_empty()))
	players[2].free()


func test_it_runs_out_in_a_pause_and_survives_a_new_layout():
	var layout = AudioServer.generate_bus_layout()
	var player = add(AudioStreamPlayer.new(), STREAMED)
	add(muffle, {duration = 0.6}, null).play(victim)
	await frames(2)
	get_tree().paused = true
	if not OS.has_feature("web"):
		AudioServer.set_bus_layout(layout)
	await frames(1)
	check(player.bus != &"Master")
	await _is_over()
	equal(player.bus, &"SFX")


func _play(hertz, bus, is_placed = false):
	var player = AudioStreamPlayer2D.new() if is_placed else AudioStreamPlayer.new()
	var stream = AudioServer.PLAYBACK_TYPE_STREAM
	return add(player, {stream = _tone(hertz), bus = bus, playback_type = stream, autoplay = true})


## A second of it, which loops unless it is to last longer.
func _tone(hertz, length = 1.0):
	var cycle = PackedByteArray()
	cycle.resize(2 * 22050)
	for at in 22050:
		cycle.encode_s16(2 * at, roundi(5000 * sin(TAU * hertz * at / 22050.0)))
	var data = PackedByteArray()
	for second in length:
		data.append_array(cycle)
	var format = {format = AudioStreamWAV.FORMAT_16_BITS, mix_rate = 22050, data = data}
	var loop = {loop_mode = int(length == 1.0), loop_end = 22050}
	return add(AudioStreamWAV.new(), format.merged(loop), null)


## How loud each of these pitches is, in decibels.
func _levels(pitches):
	await frames(4)
	capture.clear_buffer()
	var samples = PackedVector2Array()
	while samples.size() < 6144:
		await frames(1)
		samples.append_array(capture.get_buffer(capture.get_frames_available()))
	return pitches.map(_level.bind(samples.slice(-2048)))


func _level(hertz, samples):
	var sum = Vector2.ZERO
	for at in samples.size():
		var weight = 1.0 - cos(TAU * at / samples.size())
		sum += (
			Vector2.from_angle(TAU * hertz * at / AudioServer.get_mix_rate())
			* samples[at].x
			* weight
		)
	return linear_to_db(sum.length() / samples.size())


func _is_over():
	for frame in 300:
		if AudioServer.bus_count == 4:
			break
		await frames(1)
	equal(AudioServer.bus_count, 4, "the buses")


## The mixer lets go of a sound only when it next runs.
func _stop(players):
	players.map(func(player): player.stop())
	await _levels([])
	await _is_over()
