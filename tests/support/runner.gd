@tool
extends Node
## Runs one suite. Its arguments: the script, the test names joined by commas, the run's words.
## `cargo xtask test` reads the lines that start with @, and everything that the engine logs.


func _ready():
	var arguments = OS.get_cmdline_user_args()
	if arguments.size() < 2:
		return
	if Engine.is_editor_hint():
		await _editor_is_ready()
	else:
		# Otherwise a test that changes the scene would free the runner.
		get_tree().current_scene = null
		_use_plain_style()
	var script = load(arguments[0])
	for test in arguments[1].split(",", false) if script and script.can_instantiate() else []:
		await get_tree().process_frame
		print("@begin ", test)
		var suite = script.new()
		suite.words = arguments.slice(2)
		add_child(suite)
		await suite.call(test)
		if suite.checks == 0:
			print("@fail the test checked nothing")
		# The test may have ended inside a signal of one of its nodes.
		await get_tree().process_frame
		suite.free()
		await _clean_up()
		print("@end")
	if OS.has_feature("web"):
		await _audio_mixes()
	print("@done")
	get_tree().quit()


func _editor_is_ready():
	for frame in 30:
		await get_tree().process_frame
	while Engine.get_singleton("EditorInterface").get_resource_filesystem().is_scanning():
		await get_tree().process_frame


## A web game that quits before its audio runs never shuts down, and so reports no leaks.
func _audio_mixes():
	var since = 0.0
	while AudioServer.get_time_since_last_mix() >= since:
		since = AudioServer.get_time_since_last_mix()
		await get_tree().process_frame


## Sizes are whole and smooth in a window of any size, unless a test asks otherwise.
func _use_plain_style():
	ProjectSettings.set_setting("heft/style/pixel_art", false)
	ProjectSettings.set_setting("heft/style/scale_2d", 1.0)
	Heft.number_style = null
	Heft.number_sum_time = 0.0
	Heft.number_depth_test = false
	Heft.number_rise = 2.0
	Heft.number_life = 0.8
	Heft.number_scatter = 0.0


func _clean_up():
	if not Engine.is_editor_hint():
		Heft.release()
		Heft.reset_comfort()
		# A change of rate forgets what the test has flashed.
		Heft.max_flash_rate = 0.0
		Heft.max_flash_rate = 3.0
		Heft.max_freeze_duration = 1.0
		Heft.hit_stop_budget = 0.2
		Heft.cosmetic_only = false
		for listener in Heft.impact_played.get_connections():
			Heft.impact_played.disconnect(listener.callable)
		_use_plain_style()
		Engine.time_scale = 1.0
		get_tree().paused = false
		get_tree().physics_interpolation = "interpolated" in OS.get_cmdline_user_args()
		get_tree().unload_current_scene()
	await get_tree().process_frame
