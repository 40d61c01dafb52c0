# run: fails=leak
extends "res://tests/support/suite.gd"
## The harness has to fail this run.


func test_fault():
	check(Node.new() != null)
