# run: fails=panic debug
extends "res://tests/support/suite.gd"
## The harness has to fail this run.


func test_fault():
	check(is_inside_tree())
	ClassDB.instantiate("HeftTestFault").call("panic")
