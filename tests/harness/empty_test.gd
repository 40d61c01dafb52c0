# run: fails=no-tests
extends "res://tests/support/suite.gd"
## The harness has to fail this run.


func not_a_test():
	check(is_inside_tree())
