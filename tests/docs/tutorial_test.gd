extends "res://tests/support/suite.gd"

const Tutorial = preload("res://tests/docs/tutorial.gd")


# needs: subprocess
func test_each_step_does_what_the_page_says():
	var output = Tutorial.follow(["--headless"])
	check(not "ERROR" in output and not "WARNING" in output, output)
	check("Health: 20" in output, output)
	var lines = Array(output.split("\n")).filter(func(line): return line.begins_with("{"))
	var steps = lines.map(func(line): return JSON.parse_string(line))
	equal(steps.map(func(step): return step.shook), [false, true, true, true, true])
	equal(steps.map(func(step): return step.number), ["", "", "10", "10", ""])
	var knock = preset("slash").knock_distance
	equal(steps.map(func(step): return step.knocked), [0.0, 0.0, knock, 80.0, null])
	var stops = [0.0, 0.08, preset("slash").stop_duration, 0.12, preset("kill").stop_duration]
	for at in stops.size():
		near(steps[at].stopped, frames_in(stops[at]), 1.0, "the stop of step %d" % (at + 1))
