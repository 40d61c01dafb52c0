# run: fails=time-out timeout=3
extends "res://tests/support/suite.gd"
## The harness has to fail this run.


func test_fault():
	check(is_inside_tree())
	OS.delay_msec(60000)
