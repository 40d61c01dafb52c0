# run: fps=60
extends "res://tests/support/suite.gd"
## Many hits, one after another and in one frame.


func test_light_hits_give_a_mild_shake_that_grows_with_the_rate_and_cost_little_time():
	var runs = []
	for every in [30, 10, 2]:
		runs.append(await _stream("light", every))
	check(runs[0].trauma < runs[1].trauma and runs[1].trauma < runs[2].trauma, str(runs))
	between(runs[2].trauma, 0.3, 0.6)
	between(runs[2].played, 0.95, 1.0)


func test_two_finishers_a_second_leave_half_of_the_time_to_play():
	between((await _stream("finisher", 30)).played, 0.5, 0.9)


func test_bullets_and_a_hordes_hits_never_stop_the_game():
	for name in ["bullet", "horde"]:
		var run = await _stream(name, 1)
		near(run.played, 1.0)
		between(run.trauma, 0.0, 0.3)


func test_copies_of_an_impact_merge_in_a_frame_and_other_impacts_add():
	var shake = shaker()
	for enemy in 5:
		preset("heavy").duplicate(true).play(add(Node2D.new()))
	near(shake.trauma, 0.7)
	preset("landing").play(add(Node2D.new()))
	near(shake.trauma, 0.9)


func test_with_no_screen_a_preset_knocks_as_far_as_in_the_projects_window():
	ProjectSettings.set_setting("heft/style/scale_2d", 0.0)
	var enemy = add(Node2D.new())
	preset("heavy").play_from(enemy, Vector2.LEFT)
	await seconds(0.6)
	var width = get_window().size.x if OS.has_feature("web") else 960
	near(enemy.position.x, 90.0 * minf(width / 960.0, 1.0), 0.01)


## The mean trauma over 15 s of a hit in every so many frames, and the share of play time.
func _stream(name, every):
	var shake = shaker()
	var horde = range(50).map(func(_at): return add(Node2D.new(), {}, shake.get_parent()))
	var run = {trauma = 0.0, played = 0.0}
	for frame in 900:
		if frame % every == 0:
			preset(name).play(horde[frame / every % 50])
		await frames(1)
		run.trauma += shake.trauma / 900.0
		run.played += Engine.time_scale / 900.0
	shake.get_parent().free()
	await seconds(5)
	return run
