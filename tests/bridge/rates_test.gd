extends "res://tests/support/suite.gd"
## The same scene at four frame rates, each in an engine of its own.


# needs: subprocess
func test_motion_agrees_within_two_percent_of_the_peak():
	var reference = _probe(240)
	var times = reference.map(func(row): return row[-1])
	for rate in [30, 60, 144]:
		var rows = _probe(rate)
		for series in rows[0].size() - 1:
			var peak = reference.map(func(row): return absf(row[series])).max()
			var worst = 0.0
			for row in rows.slice(1, -2):
				# The last column is the time. The engine's first few steps are uneven.
				var at = times.bsearch(row[-1])
				var expected = remap(
					row[-1],
					times[at - 1],
					times[at],
					reference[at - 1][series],
					reference[at][series]
				)
				worst = maxf(worst, absf(row[series] - expected))
			check(
				peak > 0.3 and worst < 0.02 * peak,
				"%d fps, series %d: %f of %f" % [rate, series, worst, peak]
			)


# needs: subprocess
func test_it_is_smooth_above_the_physics_rate():
	for extra in ["plain", "interpolation"]:
		var rows = _probe(240, extra)
		for series in rows[0].size() - 1:
			var steps = range(1, rows.size()).map(
				func(at): return rows[at][series] - rows[at - 1][series]
			)
			var jerks = range(1, steps.size()).map(func(at): return absf(steps[at] - steps[at - 1]))
			# Motion that came once a tick would change by a whole step from one frame to the next.
			check(
				jerks.max() < 0.5 * steps.map(absf).max(),
				"%s, series %d: %f" % [extra, series, jerks.max() / steps.map(absf).max()]
			)


func _probe(rate, extra = "plain"):
	var output = []
	var project = ProjectSettings.globalize_path("res://")
	var arguments = [
		"--headless",
		"--path",
		project,
		"--fixed-fps",
		str(rate),
		"-s",
		"res://tests/bridge/rates_probe.gd",
		"--",
		str(rate),
		extra
	]
	OS.execute(OS.get_executable_path(), arguments, output, true)
	check(not "ERROR" in output[0], output[0].left(600))
	return JSON.parse_string(output[0].get_slice("rows ", 1).get_slice("\n", 0))
