# run: fails=unexpected-message
extends "res://tests/support/suite.gd"
## The harness has to fail this run.


func test_fault():
	check(is_inside_tree())
	push_warning("nobody expected this")
