# run: fails=script-error
extends "res://tests/support/suite.gd"
## The harness has to fail this run.


func test_fault():
	check(is_inside_tree())
	get_parent().get_parent().get_parent().queue_free()
