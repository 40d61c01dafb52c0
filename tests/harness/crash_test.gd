# run: fails=crash
extends "res://tests/support/suite.gd"
## The harness has to fail this run.


# needs: subprocess
func test_fault():
	check(is_inside_tree())
	OS.kill(OS.get_process_id())
