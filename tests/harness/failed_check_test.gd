# run: fails=check
extends "res://tests/support/suite.gd"
## The harness has to fail this run.


func test_fault():
	equal(1, 2)
