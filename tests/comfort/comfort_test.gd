extends "res://tests/support/suite.gd"
## Comfort settings, their file and their panel.

const FILE = "user://heft_comfort.cfg"
const PANEL = preload("res://addons/heft/ui/comfort_panel.tscn")


func _exit_tree():
	DirAccess.remove_absolute(FILE)


func test_shake_strength_scales_every_shake_at_once():
	for in_3d in [false, true]:
		Heft.shake_strength = 1.0
		var shake = shaker(in_3d, {trauma = 1.0})
		shake.kick(Vector2.RIGHT)
		await frames(2)
		var full = [offset_of(shake.camera), shake.sample(), shake.get_shake()]
		Heft.shake_strength = 0.5
		near(offset_of(shake.camera), full[0] / 2)
		equal([shake.sample(), shake.get_shake()], [[full[1][0] / 2, full[1][1] / 2], full[2]])
		Heft.shake_strength = 0.0
		equal(offset_of(shake.camera), Vector2.ZERO)
		await shake.settled


func test_freeze_strength_scales_every_duration():
	var stop = add(HitStop.new())
	Heft.freeze_strength = 0.5
	stop.freeze(0.2)
	equal(stop.get_remaining(), 0.1)
	Heft.freeze(0.2)
	await frames(7)
	equal(time_scale(), 1.0)


func test_at_zero_nothing_freezes_and_the_signals_can_still_be_awaited():
	Heft.freeze_strength = 0.0
	var stop = add(HitStop.new())
	var heard = record(stop, ["started", "finished"])
	each(func(delta): check(delta > 0.0))
	stop.freeze(0.2)
	equal([time_scale(), Heft.is_frozen()], [1.0, false])
	await stop.finished
	await frames(1)
	Heft.freeze(0.2)
	await Heft.freeze_finished
	equal(heard, ["started", "finished"])


func test_defaults_come_from_the_project():
	for key in ["shake_strength", "freeze_strength", "flash_strength", "rumble_strength"]:
		equal(Heft.get(key), 1.0)
		ProjectSettings.set_setting("heft/comfort/" + key, 0.25)
		Heft.reset_comfort()
		equal(Heft.get(key), 0.25)
		ProjectSettings.set_setting("heft/comfort/" + key, 1.0)


func test_the_systems_preference_is_followed_only_on_request():
	equal(ProjectSettings.get_setting("heft/comfort/respect_reduce_motion"), false)
	ProjectSettings.set_setting("heft/comfort/respect_reduce_motion", true)
	Heft.reset_comfort()
	equal(
		Heft.shake_strength,
		0.0 if DisplayServer.accessibility_should_reduce_animation() == 1 else 1.0
	)
	ProjectSettings.set_setting("heft/comfort/respect_reduce_motion", false)


# needs: subprocess
func test_the_panel_shows_sets_and_remembers():
	Heft.flash_strength = 0.25
	var panel = add(PANEL.instantiate())
	equal(panel.get_node("Flash").value, 0.25)
	for row in ["Shake", "Freeze", "Rumble"]:
		panel.get_node(row).value = 0.5
	equal(_strengths(), [0.5, 0.5, 0.25, 0.5])
	var output = []
	var project = ProjectSettings.globalize_path("res://")
	OS.execute(
		OS.get_executable_path(),
		["--headless", "--path", project, "-s", "res://tests/comfort/next_run.gd"],
		output
	)
	check("[0.5, 0.5, 0.25, 0.5]" in output[0], "the next run, with no panel: " + output[0])


func test_the_panel_shows_percentages_clear_of_its_labels_at_any_font_size():
	Heft.flash_strength = 0.25
	var panel = add(PANEL.instantiate())
	panel.get_node("Shake").value = 0.55
	var rows = ["Shake", "Freeze", "Flash", "Rumble"]
	equal(
		rows.map(func(row): return panel.get_node(row + "/Percent").text),
		["55%", "100%", "25%", "100%"]
	)
	for font_size in [16, 48]:
		panel.theme = add(Theme.new(), {default_font_size = font_size}, null)
		await frames(3)
		var percent = panel.get_node("Freeze/Percent").get_global_rect()
		check(percent.position.x > panel.get_node("FreezeLabel").get_global_rect().end.x)
		check(percent.end.x < panel.get_node("Freeze").global_position.x)


func test_the_panel_works_from_any_folder():
	DirAccess.make_dir_absolute("user://moved")
	for file in ["comfort_panel.tscn", "comfort_panel.gd"]:
		DirAccess.copy_absolute("res://addons/heft/ui/" + file, "user://moved/" + file)
	var panel = add(load("user://moved/comfort_panel.tscn").instantiate())
	panel.get_node("Shake").value = 0.5
	equal(
		[panel.get_script().resource_path, Heft.shake_strength],
		["user://moved/comfort_panel.gd", 0.5]
	)


func test_format_version_1_opens_whole():
	_write(
		(
			"[comfort]\n\nversion=1\nshake_strength=0.1\nfreeze_strength=0.2\n"
			+ "flash_strength=0.3\nrumble_strength=0\n"
		)
	)
	equal(_strengths(), [0.1, 0.2, 0.3, 0.0])


func test_saving_keeps_unknown_keys_and_leaves_defaults_out():
	_write("\ufeff[comfort]\r\nversion=2\r\nshake_strength = 0.5\r\nlater=7\r\n")
	equal(Heft.shake_strength, 0.5)
	Heft.shake_strength = 1.0
	equal(Heft.save_comfort(), OK)
	equal(FileAccess.get_file_as_string(FILE), "[comfort]\n\nversion=2\nlater=7\n")


func test_a_damaged_file_falls_back_with_a_warning():
	expect_message("WARNING*shake_strength is lots*0 to 1")
	_write('[comfort]\nshake_strength="lots"\nflash_strength=-4\n')
	equal(_strengths(), [1.0, 1.0, 0.0, 1.0])
	for value in [")", "", '"', "[0.5"]:
		expect_message("WARNING*heft_comfort.cfg: shake_strength is*0 to 1")
		_write("[comfort]\nflash_strength=0.5\nshake_strength=%s\nrumble_strength=0" % value)
		equal(_strengths(), [1.0, 1.0, 0.5, 0.0])


func test_hand_edits_that_have_one_meaning_get_it():
	var edits = [
		"[comfort]\n# no flashes, please\nflash_strength=0\nshake_strength=0.5 # half",
		"[comfort]\n#rumble_strength=0\nshake_strength=0.5\nflash_strength=0\n# the end",
		"[Comfort]\nShake_Strength=0.5\nFLASH_STRENGTH=0\n",
		"shake_strength = 0.5\nflash_strength = 0\n",
		"[comfort]\nshake_strength=\"0.5\"\nflash_strength='0'\n",
	]
	for text in edits:
		_write(text)
		equal(_strengths(), [0.5, 1.0, 0.0, 1.0], text)
		Heft.save_comfort()
		Heft.load_comfort()
		equal(_strengths(), [0.5, 1.0, 0.0, 1.0], "saved again: " + text)


func test_other_hand_edits_get_a_warning_and_leave_flashes_off():
	var edits = [
		["shake_strength=0,5\nflash_strength=0", ['",5" is not understood*no comma']],
		["flash_strength=0\nshake_strength=0,5", ['",5" is not understood']],
		["shake_strength=50%\nflash_strength=0", ['"%" is not*percent', "shake_strength is 50"]],
		["flash_strength=0\nshake_strenght=0", ['"shake_strenght"*not a setting*shake_strength']],
		["flash_strength=0\n[other]\nshake_strength=0", ["under [other] is not a setting"]],
	]
	for edit in edits:
		for warning in edit[1]:
			expect_message("WARNING*heft_comfort.cfg*" + warning)
		_write("[comfort]\nversion=1\n" + edit[0])
		equal(Heft.flash_strength, 0.0, edit[0])


func test_an_empty_or_huge_file_gets_a_warning():
	for row in [["", "has no settings"], [" ".repeat(70000), "larger than 64 KB"]]:
		expect_message("WARNING*heft_comfort.cfg*" + row[1])
		_write(row[0])
		equal(_strengths(), [1.0, 1.0, 1.0, 1.0])


func test_a_failed_write_is_reported_and_leaves_the_old_file_whole():
	_write("[comfort]\nflash_strength=0\n")
	var draft = FILE + ".new"
	var obstacles = [func(): DirAccess.make_dir_absolute(draft)]
	if FileAccess.file_exists("/proc/version"):
		# Linux has a device that is always out of space.
		obstacles.append(func(): DirAccess.open("user://").create_link("/dev/full", draft))
	for obstruct in obstacles:
		obstruct.call()
		Heft.flash_strength = 0.5
		expect_message("ERROR*could not write*heft_comfort.cfg")
		check(Heft.save_comfort() != OK)
		equal(FileAccess.get_file_as_string(FILE), "[comfort]\nflash_strength=0\n")
		DirAccess.remove_absolute(draft)


func test_a_later_release_s_values_and_sections_survive_saving():
	var later = ConfigFile.new()
	later.set_value("colors", "tint", {a = "#1; x", b = [1, 2]})
	later.set_value("comfort", "version", 2)
	later.set_value("comfort", "note", "one\ntwo")
	_write(later.encode_to_text())
	Heft.flash_strength = 0.5
	Heft.save_comfort()
	var saved = ConfigFile.new()
	equal(saved.load(FILE), OK)
	equal(saved.get_value("colors", "tint"), later.get_value("colors", "tint"))
	equal(
		["note", "flash_strength"].map(func(key): return saved.get_value("comfort", key)),
		["one\ntwo", 0.5]
	)


func _write(text):
	FileAccess.open(FILE, FileAccess.WRITE).store_string(text)
	Heft.load_comfort()


func _strengths():
	return [Heft.shake_strength, Heft.freeze_strength, Heft.flash_strength, Heft.rumble_strength]
