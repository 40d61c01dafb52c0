# run: fails=missing-message
extends "res://tests/support/suite.gd"
## The harness has to fail this run.


func test_fault():
	expect_message("this never comes")
