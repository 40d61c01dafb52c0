# run: every-setting
# run: fps=60 jolt
extends "res://tests/support/suite.gd"
## Heft.hit_stop: a stop that scripts survive, within a budget.

const PRESETS = "res://addons/heft/presets/%s.tres"

var stopped = []


func _enter_tree():
	each(func(delta): stopped.append(delta < 0.01 / fps()))


func test_a_lone_stop_and_a_combo_are_exact_and_never_at_scale_zero():
	await _quiet()
	equal(Heft.hit_stop_budget, 0.2)
	Heft.hit_stop(0.7)
	equal([time_scale(), Heft.is_frozen()], [0.001, true])
	await _quiet()
	equal(time_scale(), 1.0)
	for duration in [0.05, 0.05, 0.1, 0.2]:
		Heft.hit_stop(duration)
		await Heft.freeze_finished
		await frames(2)
	equal(_lengths(), [0.7, 0.05, 0.05, 0.1, 0.2].map(frames_in))


func test_each_preset_lasts_as_long_as_a_freeze_and_leaves_a_dividing_script_finite():
	var strider = add(CharacterBody3D.new())
	each(func(delta): strider.velocity.x += 0.001 / delta, true)
	for row in [["light", 0.05], ["heavy", 0.12], ["explosion", 0.09]]:
		await _quiet()
		stopped.clear()
		var impact = load(PRESETS % row[0])
		equal(impact.stop_mode, HeftImpact.STOP_HIT_STOP)
		impact.play(strider)
		await seconds(0.3)
		equal(_lengths(), [frames_in(row[1])], row[0])
		check(strider.velocity.is_finite(), row[0])


func test_every_source_shares_one_budget_and_heavy_hits_come_first():
	var impacts = [load(PRESETS % "light"), load(PRESETS % "light").duplicate()]
	var victim = add(Node2D.new())
	for budget in [0.2, 0.1]:
		await _quiet()
		Heft.hit_stop_budget = budget
		stopped.clear()
		for frame in 20 * fps():
			# Any faster and they would be a crowd, which gets less.
			if frame % (fps() / 12) == 0:
				impacts[frame % 2].play(victim)
				Heft.hit_stop(0.12 if frame % (2 * fps()) == 0 else 0.05)
			await frames(1)
		between(stopped.count(true) / float(stopped.size()), budget * 0.8, budget)
		equal(_lengths().min() >= frames_in(0.05), true, "no stop is cut short:")
		var whole = _lengths().filter(func(length): return length >= frames_in(0.12))
		check(whole.size() >= 7, "of ten heavy hits: %s" % [_lengths()])


func test_a_finisher_plays_whole_and_a_dropped_stop_can_be_awaited():
	var finisher = add(
		HeftImpact.new(), {stop_mode = 3, stop_duration = 0.3, finisher = true}, null
	)
	for finish in [Heft.hit_stop.bind(0.3, true), finisher.play.bind(add(Node2D.new()))]:
		await _quiet()
		await _spend_the_budget()
		var heard = record(Heft, ["freeze_started", "freeze_finished"])
		Heft.hit_stop(0.05)
		equal([time_scale(), Heft.is_frozen()], [1.0, false])
		await Heft.freeze_finished
		equal(heard, ["freeze_started", "freeze_finished"])
		await frames(1)
		stopped.clear()
		finish.call()
		await seconds(0.5)
		equal(_lengths(), [frames_in(0.3)])
		for freeze_signal in [Heft.freeze_started, Heft.freeze_finished]:
			freeze_signal.disconnect(freeze_signal.get_connections()[0].callable)


func test_exact_freezes_ignore_the_budget_and_stay_at_zero():
	for freeze in _exact_freezes():
		await _spend_the_budget()
		stopped.clear()
		freeze.call()
		equal(time_scale(), 0.0)
		await seconds(0.2)
		equal(_lengths(), [frames_in(0.05)])


func test_a_knock_waits_for_a_stop_that_began_in_the_same_tick():
	await _quiet()
	var body = boxed(CharacterBody2D.new(), Vector2.ONE)
	await boxed(Area2D.new(), Vector2.ONE).body_entered
	load(PRESETS % "heavy").play_from(body, Vector2.LEFT)
	await Heft.freeze_finished
	equal(body.position, Vector2.ZERO)
	await seconds(0.3)
	near(body.position.x, 90.0, 0.01)


func test_friction_by_the_tick_waits_in_a_stop_and_in_a_hold():
	await _quiet()
	var speeds = []
	for holds in [false, true]:
		var body = add(CharacterBody2D.new(), {velocity = Vector2(900, 0)})
		each(func(_delta): body.velocity *= 0.8, true).reparent(body)
		(Heft.hold.bind(body, 0.2) if holds else Heft.hit_stop.bind(0.2)).call()
		await seconds(0.15)
		speeds.append(body.velocity.x)
	equal(speeds, [900.0, 900.0])


func _exact_freezes():
	var impact = add(HeftImpact.new(), {stop_mode = HeftImpact.STOP_FREEZE}, null)
	set_meta("impact", impact)
	return [
		Heft.freeze.bind(0.05),
		add(HitStop.new()).freeze.bind(0.05),
		impact.play.bind(add(Node2D.new()))
	]


func _spend_the_budget():
	for frame in frames_in(0.6):
		Heft.hit_stop(0.05)
		await frames(1)
	await seconds(0.1)


func _quiet():
	await seconds(5)


## How many frames each stop lasted.
func _lengths():
	var marks = "".join(stopped.map(func(is_stopped): return "#" if is_stopped else " "))
	return Array(marks.split(" ", false)).map(func(stop): return stop.length())
