# run: every-setting
extends "res://tests/support/suite.gd"
## Angle kicks, and what automatic fire does to trauma.


func test_an_angle_kick_turns_the_view_by_that_much_and_springs_back_exactly():
	for mode in [ScreenShake3D.APPLY_CAMERA, ScreenShake3D.APPLY_VIEW]:
		var shake = shaker(true, {apply_mode = mode})
		shake.camera.rotation = Vector3(0.3, 1.0, 0.0)
		var rest = shake.camera.transform
		var heard = record(shake, ["started", "settled"])
		shake.kick_angles(Vector3(3, -1, 0.5))
		await frames(2)
		near(shake.sample()[1], Vector3(3, -1, 0.5) * PI / 180)
		var looks_up = shake.camera.basis.z.y < rest.basis.z.y
		equal(looks_up, mode == ScreenShake3D.APPLY_CAMERA)
		await seconds(0.4)
		equal([shake.camera.transform, shake.sample()[1]], [rest, Vector3.ZERO])
		equal(heard, ["started", "settled"])


func test_rapid_kicks_build_to_a_limit_and_a_small_one_takes_nothing_away():
	var shake = shaker(true)
	var peaks = []
	for shot in 20:
		await seconds(0.1)
		shake.kick_angles(Vector3.RIGHT)
		peaks.append(rad_to_deg(shake.sample()[1].x))
	check(peaks[1] > 1.5 and peaks[2] > peaks[1], str(peaks))
	near(peaks.max(), 3.0)
	shake.kick_angles(Vector3.RIGHT * 0.1)
	near(rad_to_deg(shake.sample()[1].x), 3.0)
	Heft.shake_strength = 0.5
	near(rad_to_deg(shake.sample()[1].x), 1.5)
	shake.stop()
	equal(shake.camera.rotation, Vector3.ZERO)


func test_an_impacts_angle_kick_plays_once_a_frame_and_is_only_roll_in_2d():
	var impact = bare_impact({kick_angles = Vector3(2, 0, 1)})
	for in_3d in [false, true]:
		var camera = add(Camera3D.new() if in_3d else Camera2D.new())
		for pellet in 8:
			impact.play(camera, 0.5)
		var degrees = Vector3(1, 0, 0.5) if in_3d else 0.5
		near(Heft.sample_shake(camera)[1], degrees * PI / 180)
		camera.free()


func test_trauma_grows_gradually_with_the_rate_of_fire_and_stops_at_max_trauma():
	var peaks = []
	for gap in [30, 15, 10, 8, 6, 5, 4, 2]:
		peaks.append(await _fire(bare_impact({trauma = 0.12, max_trauma = 0.8}), gap))
	for at in range(1, peaks.size()):
		between(peaks[at] - peaks[at - 1], 0.0, 0.17, str(peaks))
	check(peaks[4] > 0.45, "600 rounds a minute do shake")
	near(peaks[-1], 0.8)


func test_a_capped_hit_is_exact_alone_and_takes_nothing_from_a_bigger_shake():
	var shake = shaker(true)
	var impact = bare_impact({trauma = 0.2, max_trauma = 0.5})
	for victim in 5:
		impact.play(shake.camera)
	near(shake.trauma, 0.2)
	await frames(1)
	shake.trauma = 0.9
	impact.play(shake.camera)
	equal(shake.trauma, 0.9)


func test_every_gun_preset_shakes_at_600_rounds_a_minute_and_stays_under_its_cap():
	for gun in ["recoil", "pistol", "rifle", "shotgun"].map(preset):
		between(await _fire(gun, 6), 0.3, gun.max_trauma + 1e-9, gun.resource_path)


## The most trauma from a shot every so many sixtieths of a second.
func _fire(impact, gap):
	var shake = shaker(true, {apply_mode = ScreenShake3D.APPLY_VIEW})
	var peak = 0.0
	for shot in 150 / gap:
		impact.play(shake.camera)
		peak = maxf(peak, shake.trauma)
		await seconds(gap / 60.0)
	shake.camera.free()
	return peak
